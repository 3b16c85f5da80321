package dev.gearloop.connect.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.connect.hook.HookHandler;
import dev.gearloop.connect.launch.Launch;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import dev.gearloop.support.Variables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a harness must be told.
 *
 * @param tools the everyday tools
 * @param variables the names of the variables that the settings read
 */
public record Wiring(
        Launch launch, List<ToolDescriptor> tools, boolean checksCalls, boolean checksResults, Set<String> variables) {
    public static Wiring of(Program program, Host host) throws IOException {
        return new Wiring(
                Launch.of(program),
                host.session("connect").open().everydayTools(),
                host.checksCalls(),
                host.checksResults(),
                variablesOf(program, host));
    }

    /** Returns enough to undo a set-up, which must work also while no host can start. */
    public static Wiring forRemoval(Program program) throws IOException {
        try {
            return of(program, program.start(Program.Mode.HOOK, host -> {}).host());
        } catch (HostException e) {
            program.streams()
                    .problem("Permissions for Gearloop's tools stay, because their names are not known: "
                            + e.getMessage());
            return new Wiring(
                    Launch.of(program), List.of(), /* checksCalls= */ false, /* checksResults= */ false, Set.of());
        }
    }

    /** Returns the names of the variables that decide a setting now, which a service or a harness may not have. */
    public static Set<String> variablesOf(Program program, Host host) throws IOException {
        Path file = program.home().resolve("config.json");
        Set<String> names = new TreeSet<>(Variables.namedIn(
                (Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "") + program.options()));
        program.environment().keySet().stream()
                .filter(name -> name.matches("GEARLOOP_[A-Z0-9]+_.+"))
                .forEach(names::add);
        host.settings(HarnessSettings.class).keyVariables().stream()
                .filter(program.environment()::containsKey)
                .forEach(names::add);
        names.remove("HOME");
        return names;
    }

    /** Returns the server's arguments. Hooks give the context, so it leaves that out. */
    List<String> mcpArguments() {
        return launch.arguments("mcp", "--no-context", "--tools", "everyday");
    }

    Launch hookLaunch(String harness) {
        return launch.with(HookHandler.HARNESS_VARIABLE, harness);
    }

    /** Returns the server as most clients describe one. */
    ObjectNode server() {
        ObjectNode server = Json.MAPPER.createObjectNode().put("command", launch.launcher());
        return server.set("args", Json.MAPPER.valueToTree(mcpArguments()))
                .set("env", Json.MAPPER.valueToTree(launch.environment()));
    }
}
