package dev.gearloop.cli;

import dev.gearloop.connect.launch.Launch;
import dev.gearloop.connect.setup.CodingAgent;
import dev.gearloop.connect.setup.Connection;
import dev.gearloop.connect.setup.HarnessSetup;
import dev.gearloop.connect.setup.LoginService;
import dev.gearloop.connect.setup.Wiring;
import dev.gearloop.core.Harness;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.support.Spelling;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "connect",
        description =
                "Connects a coding agent, or prints how to. Also prints a service that starts gearloop serve at login.")
final class ConnectCommand extends Subcommand {
    private static final List<String> SERVICES = List.of("systemd", "launchd");

    @Parameters(
            paramLabel = "TARGET",
            description = "claude-code, codex, gemini, opencode, pi, dsh, systemd or launchd.")
    String target = "";

    @Option(names = "--apply", description = "Changes the agent's settings, instead of printing the changes.")
    boolean apply;

    @Option(names = "--remove", description = "Undoes that.")
    boolean remove;

    @Override
    int run(Program program, PrintStream out) throws IOException {
        if (apply && remove) {
            throw new UsageException("Give --apply or --remove, not both");
        }
        if (SERVICES.contains(target.toLowerCase(Locale.ROOT))) {
            out.print(service(program));
            return 0;
        }
        CodingAgent agent = CodingAgent.named(target)
                .orElseThrow(() -> new UsageException(StringUtils.capitalize(Spelling.unknown(
                        "target",
                        target,
                        Stream.concat(Stream.of(CodingAgent.values()).map(CodingAgent::id), SERVICES.stream())
                                .toList()))));
        Wiring wiring = remove
                ? Wiring.forRemoval(program)
                : Wiring.of(
                        program, program.start(Program.Mode.HOOK, host -> {}).host());
        Connection connection = new Connection(agent, wiring, program.environment());
        if (apply || remove) {
            (apply ? connection.apply() : connection.remove()).forEach(out::println);
        } else {
            out.print(new HarnessSetup(agent, wiring, program.environment()).text());
        }
        if (!remove) {
            connection.history().ifPresent(out::println);
        }
        return 0;
    }

    private String service(Program program) throws IOException {
        if (apply || remove) {
            throw new UsageException("A login service is only printed. Its first lines say where to save it");
        }
        Harness harness = program.start(Program.Mode.HOOK, host -> {});
        // A service's own PATH would not lead to the agent that runs tasks.
        Launch launch = harness.runner().isChosen()
                ? Launch.of(program).with("PATH", program.environment().getOrDefault("PATH", ""))
                : Launch.of(program);
        LoginService service = new LoginService(launch, Wiring.variablesOf(program, harness.host()));
        return target.equalsIgnoreCase("systemd") ? service.systemd() : service.launchd();
    }
}
