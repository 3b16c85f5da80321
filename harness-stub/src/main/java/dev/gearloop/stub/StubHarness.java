package dev.gearloop.stub;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.core.Harness;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.host.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.file.StandardDeleteOption;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The real host and agent loop, with a temporary home, a {@link ManualClock} and a {@link ScriptedModel}. Nothing happens
 * unless the test asks for it. It starts on first use, and a plugin that does not load fails the test then.
 *
 * <p>Close it, or let JUnit do so:
 *
 * <pre>
 * &#64;RegisterExtension
 * final StubHarness stub = StubHarness.of(new HelloPlugin());
 * </pre>
 */
public final class StubHarness implements AutoCloseable, AfterEachCallback {
    private final Builder builder;
    private final ManualClock clock;
    private final ScriptedModel model = new ScriptedModel();
    private final List<String> problems = new CopyOnWriteArrayList<>();
    private final Map<String, String> settings;
    private @Nullable Path scratch;
    private @Nullable Harness harness;

    private StubHarness(Builder builder) {
        this.builder = builder;
        clock = new ManualClock(builder.start.toInstant(), builder.start.getZone());
        settings = new LinkedHashMap<>(builder.settings);
    }

    public static StubHarness of(PluginFactory factory) {
        return builder().plugin(factory).build();
    }

    /** Loads a packaged jar in its own class loader, as a real host does. */
    public static StubHarness ofJar(Path jar) {
        return builder().jar(jar).build();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns the session {@code main}. */
    public StubSession main() {
        return session("main");
    }

    /** Returns a session in a temporary working directory, which all such sessions share. */
    public StubSession session(String id) {
        return session(id, folder("work"));
    }

    public StubSession session(String id, Path workingDirectory) {
        return new StubSession(this, SessionHeader.main(id, workingDirectory));
    }

    public StubSession subagent(String id) {
        return new StubSession(this, SessionHeader.main(id, folder("work")).asSubagent());
    }

    /** Returns a session that is kept to one workspace, as an embedder's customer is. */
    public StubSession confined(String id, String workspaceKey) {
        return new StubSession(this, SessionHeader.main(id, folder("work")).confined(workspaceKey));
    }

    /** Runs the idle hooks once. A failing hook fails the test. */
    public void tick() {
        withoutProblems(host()::tick);
        harness().awaitNotifications();
    }

    /** Moves the clock, then delivers the tasks that are due and waits for their first replies. It does not tick. */
    public void advance(Duration length) {
        clock.advance(length);
        harness().dispatcher().deliverDue().join();
        harness().awaitNotifications();
    }

    /** Closes everything, and starts again on the same home. */
    public void restart() {
        stopHarness();
        harness();
    }

    /** Changes a setting, as in {@link Builder#setting}, and restarts. */
    public void restartWith(String setting, String value) {
        settings.put(setting, value);
        restart();
    }

    public ScriptedModel model() {
        return model;
    }

    public ManualClock clock() {
        return clock;
    }

    public Path home() {
        return builder.home != null ? builder.home : folder("home");
    }

    /** Returns the running host. A restart replaces it. */
    public Host host() {
        return harness().host();
    }

    /**
     * Returns a service as another plugin gets it, so that a test can use one that its plugin provides.
     *
     * @since 0.2.0
     */
    public <S> S service(Class<S> type) {
        return host().service(type).orElseThrow(() -> new AssertionError("Nothing provides " + type.getSimpleName()));
    }

    /** Returns what the host reported and no caller was told of, such as a hook that failed during a turn. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    /** Stops the host, and deletes the home if it is a temporary one. */
    @Override
    public synchronized void close() {
        stopHarness();
        if (scratch != null) {
            try {
                PathUtils.deleteDirectory(scratch, StandardDeleteOption.OVERRIDE_READ_ONLY);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            scratch = null;
        }
    }

    synchronized Harness harness() {
        if (harness == null) {
            Harness started = new Harness(
                    new Harness.Setup(
                            home(),
                            Map.of(),
                            clock,
                            unused -> model.asModels(),
                            clock::advance,
                            problems::add,
                            Harness.Ownership.OWN_SESSIONS),
                    this::configure);
            List<String> errors = started.plugins().stream()
                    .flatMap(plugin -> plugin.error().stream())
                    .toList();
            if (!errors.isEmpty()) {
                started.close();
                throw new AssertionError(String.join("\n", errors));
            }
            harness = started;
        }
        return harness;
    }

    /** Starts a host that offers no service of the stub's. */
    Host bareHost(Consumer<Host.Builder> adjust) {
        Host.Builder host = configure(Host.builder().home(home()).clock(clock).onProblem(problems::add));
        adjust.accept(host);
        return host.build();
    }

    <T> T withoutProblems(Supplier<T> action) {
        harness();
        int before = problems.size();
        T result = action.get();
        if (problems.size() > before) {
            throw new AssertionError(String.join("\n", problems().subList(before, problems.size())));
        }
        return result;
    }

    synchronized void stopHarness() {
        if (harness != null) {
            harness.close();
            harness = null;
        }
    }

    private Host.Builder configure(Host.Builder host) {
        host.manual().environment(Map.of()).pluginsFolder(folder("plugins"));
        try {
            for (Path jar : builder.jars) {
                Files.copy(jar, folder("plugins").resolve(jar.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot read the plugin's jar; test it after packaging, as an *IT: " + e.getMessage(), e);
        }
        settings.forEach(host::setting);
        builder.steps.forEach(step -> step.accept(host));
        return host;
    }

    private synchronized Path folder(String name) {
        try {
            if (scratch == null) {
                scratch = Files.createTempDirectory("gearloop-stub-").toRealPath();
            }
            return Files.createDirectories(scratch.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Describes a stub. */
    public static final class Builder {
        private final List<Consumer<Host.Builder>> steps = new ArrayList<>();
        private final List<Path> jars = new ArrayList<>();
        private final Map<String, String> settings = new LinkedHashMap<>();
        private ZonedDateTime start = ZonedDateTime.of(2027, 1, 4, 9, 0, 0, 0, ZoneId.of("UTC"));
        private @Nullable Path home;

        private Builder() {}

        public Builder plugin(PluginFactory factory) {
            return host(host -> host.plugin(factory));
        }

        public Builder jar(Path jar) {
            jars.add(jar);
            return this;
        }

        /** Sets {@code id.key}. Lists and objects are JSON. The process's environment is not read. */
        public Builder setting(String name, String value) {
            settings.put(name, value);
            return this;
        }

        /** Uses a home that is kept, as when two stubs stand for two processes. */
        public Builder home(Path home) {
            this.home = home;
            return this;
        }

        /** Sets the clock and its zone. The default is Monday, 4 January 2027, 09:00 UTC. */
        public Builder startingAt(ZonedDateTime time) {
            start = time;
            return this;
        }

        /** Adjusts the host at each start, as to give it an approver or to replace a service. */
        public Builder host(Consumer<Host.Builder> adjust) {
            steps.add(adjust);
            return this;
        }

        public StubHarness build() {
            return new StubHarness(this);
        }
    }
}
