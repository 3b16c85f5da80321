package dev.gearloop.core.program;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.OpenTurns;
import dev.gearloop.core.Harness;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.host.HomeFolder;
import dev.gearloop.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of the program: its global options, and the harness that they describe. */
public final class Program implements AutoCloseable {

    /** How long a command lives, and whose conversation it serves. */
    public enum Mode {
        ONE_SHOT,
        OWN_CHAT,
        MCP,
        HOOK;

        private boolean isLasting() {
            return this == OWN_CHAT || this == MCP;
        }

        private Harness.Ownership ownership() {
            return this == MCP || this == HOOK ? Harness.Ownership.FOREIGN_SESSIONS : Harness.Ownership.OWN_SESSIONS;
        }
    }

    private final Streams streams;
    private final Map<String, String> environment;
    private final Function<Supplier<HarnessSettings>, Models> models;
    private final Function<Path, OpenTurns> openTurns;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private @Nullable Path onlyPlugins;
    private volatile @Nullable Harness harness;

    public Program(
            Streams streams,
            Map<String, String> environment,
            Function<Supplier<HarnessSettings>, Models> models,
            Function<Path, OpenTurns> openTurns) {
        this.openTurns = openTurns;
        this.models = models;
        this.streams = streams;
        this.environment = environment;
    }

    public static String version() {
        return requireNonNullElse(Program.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    public void set(String name, String value) {
        settings.put(name, value);
    }

    public void usePluginsIn(Path folder) {
        onlyPlugins = folder.toAbsolutePath();
    }

    public Streams streams() {
        return streams;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Path home() {
        return HomeFolder.from(environment).path();
    }

    /** Returns the folder into which a user drops jars. */
    public Path pluginsFolder() {
        return onlyPlugins != null ? onlyPlugins : home().resolve("plugins");
    }

    /** Returns the folder of the program's own files, unless it runs unpackaged. */
    public static Optional<Path> installation() {
        return Optional.ofNullable(System.getProperty("gearloop.installation")).map(Path::of);
    }

    /** Returns the global options, for a command line that should behave as this one does. */
    public List<String> options() {
        List<String> options =
                new ArrayList<>(onlyPlugins == null ? List.of() : List.of("--plugins", onlyPlugins.toString()));
        settings.forEach((name, value) -> options.addAll(List.of("--set", name + "=" + value)));
        return options;
    }

    /** Starts the harness. It is closed with the program, also on a signal. */
    public synchronized Harness start(Mode mode, Consumer<Host.Builder> customise) {
        if (onlyPlugins != null && !Files.isDirectory(onlyPlugins)) {
            throw new UsageException("--plugins " + onlyPlugins + " is not a folder");
        }
        Harness.Setup setup = new Harness.Setup(
                home(),
                environment,
                Clock.system(ZoneId.systemDefault()),
                current -> models.apply(() -> maskKeysOf(current.get())),
                pause -> Thread.sleep(pause.toMillis()),
                streams::problem,
                mode.ownership());
        Harness started = new Harness(setup, host -> {
            host.environment(environment)
                    .pluginsFolder(pluginsFolder())
                    .service(OpenTurns.class, openTurns.apply(home()));
            installation()
                    .filter(folder -> onlyPlugins == null)
                    .ifPresent(folder -> host.pluginsFolder(folder.resolve("plugins")));
            settings.forEach(host::setting);
            customise.accept(mode.isLasting() ? host : host.manual());
        });
        harness = started;
        maskKeysOf(started.host().settings(HarnessSettings.class));
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        return started;
    }

    @Override
    public synchronized void close() {
        if (harness != null) {
            harness.close();
            harness = null;
        }
    }

    /** A key in its provider's usual variable is as secret as one in the settings. */
    private HarnessSettings maskKeysOf(HarnessSettings current) {
        Harness running = harness;
        if (running != null) {
            current.keyVariables().forEach(name -> running.host().addSecret(environment.getOrDefault(name, "")));
        }
        return current;
    }
}
