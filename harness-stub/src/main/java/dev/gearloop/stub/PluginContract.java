package dev.gearloop.stub;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gearloop.api.Step;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostEvent;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.PluginStatus;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/**
 * What every plugin must do. Extend it, and say how to load yours:
 *
 * <pre>{@code
 * class HelloContractIT extends PluginContract {
 *     protected StubHarness stub() { return StubHarness.ofJar(Path.of("target/hello-plugin.jar")); }
 * }
 * }</pre>
 */
public abstract class PluginContract {

    /** Returns a new stub with the plugin. */
    protected abstract StubHarness stub();

    /** Uses the plugin before it is restarted or unloaded. Override it to start what the plugin starts only on need. */
    protected void exercise(StubHarness stub) {}

    /** Names the threads of a native library that cannot be stopped. They keep the class loader alive, so that is then not checked. */
    protected Set<String> lastingThreads() {
        return Set.of();
    }

    /** How long threads and class loaders are given to go away. */
    Duration waitLimit() {
        return Duration.ofSeconds(10);
    }

    @Test
    void loadsWithWellFormedNames() {
        try (StubHarness stub = stub()) {
            assertFalse(stub.harness().plugins().isEmpty(), "The stub has no plugin");
            List<String> names = stub.host().allTools().stream()
                    .map(tool -> tool.name().toLowerCase(Locale.ROOT))
                    .toList();
            assertEquals(names.stream().distinct().toList(), names, "Two tool names differ only in letter case");
            assertEquals(List.of(), stub.problems());
        }
    }

    @Test
    void schemasAreUsable() {
        try (StubHarness stub = stub()) {
            List<String> faults = new ArrayList<>();
            stub.host().allTools().forEach(tool -> faults.addAll(SchemaFaults.of(tool)));
            // The host reports a tool whose schema it cannot derive, and leaves it out of the list.
            faults.addAll(stub.problems());
            assertEquals(List.of(), faults);
        }
    }

    @Test
    void panelsAnswer() {
        try (StubHarness stub = stub()) {
            for (PluginStatus plugin : stub.host().plugins()) {
                plugin.panels().forEach(panel -> stub.main().value(panel.tool(), panel.arguments()));
            }
        }
    }

    @Test
    void hooksRunWithoutOptionalServices() {
        try (StubHarness stub = stub();
                Host host = stub.bareHost(builder -> {})) {
            for (HostSession.Builder builder :
                    List.of(host.session("main"), host.session("helper").subagent())) {
                HostSession session = builder.workingDirectory(stub.home()).open();
                session.stepWithoutPrompt(Step.Cause.START);
                session.step("Hello");
                session.stepWithoutPrompt(Step.Cause.CONTINUATION);
                session.endTurn("Hello", "Hello to you");
                session.allTools();
                session.end();
            }
            host.scheduleChanged(List.of("unknown"));
            host.tick();
            host.erase("nobody");
            assertEquals(List.of(), stub.problems());
        }
    }

    @Test
    void restartsOnItsOwnData() {
        try (StubHarness stub = stub()) {
            List<String> before = use(stub);
            stub.restart();
            assertEquals(before, use(stub), "The tools changed with a restart");
            assertEquals(List.of(), stub.problems());
        }
    }

    /** A harness's own tools have no plugin, no traits and any arguments. A hook that fails on them denies them all. */
    @Test
    void toolHooksBearAnUnknownTool() {
        assertEquals(
                List.of(),
                toolHookRuns().stream()
                        .filter(run -> !run.outcome().equals("ok"))
                        .map(run -> run.name() + " of " + run.pluginId().orElseThrow())
                        .toList(),
                "A hook fails for a tool that it does not know");
    }

    @Test
    void interceptorThatCannotStartLetsNothingThrough() {
        for (String id : toolHookRuns().stream()
                .flatMap(run -> run.pluginId().stream())
                .distinct()
                .toList()) {
            try (StubHarness stub = stub();
                    Host host = stub.bareHost(builder -> builder.setting(id + ".noSuchSetting", "1"))) {
                assertEquals(
                        ToolDecision.Kind.DENY,
                        host.session("main")
                                .open()
                                .beforeOwnTool("Unknown", "{}")
                                .kind(),
                        "Calls run unchecked while " + id
                                + " cannot start. Return true from its factory's interceptsTools()");
            }
        }
    }

    @Test
    void closesWithoutLeavingThreads() {
        try (StubHarness stub = stub()) {
            stub.stopHarness();
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            use(stub);
            stub.stopHarness();

            waitUntil(() -> threadsSince(before).isEmpty());
            List<String> left =
                    threadsSince(before).stream().map(Thread::getName).toList();
            String remedy = left.stream().anyMatch(name -> name.startsWith("HttpClient-"))
                    ? ". Use context.httpClient(), which the host closes"
                    : "";
            assertEquals(List.of(), left, "Threads outlive close()" + remedy);
            assertEquals(List.of(), stub.problems());
        }
    }

    @Test
    void releasesItsClassLoader() {
        assumeTrue(lastingThreads().isEmpty(), "A lasting thread keeps the class loader alive");
        try (StubHarness stub = stub()) {
            long jars = stub.host().plugins().stream()
                    .flatMap(plugin -> plugin.jar().stream())
                    .distinct()
                    .count();
            assumeTrue(jars > 0, "Only a plugin in a jar has its own class loader; use StubHarness.ofJar");
            stub.stopHarness();
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            use(stub);
            List<WeakReference<ClassLoader>> loaders = jarLoaders(before);
            assertTrue(
                    loaders.size() >= jars,
                    "The class loader cannot be found: the plugin must leave its threads' context class loader as it was");
            stub.stopHarness();

            BooleanSupplier collected = () -> loaders.stream().allMatch(loader -> loader.get() == null);
            waitUntil(() -> {
                JdkLeftovers.release();
                System.gc();
                return collected.getAsBoolean();
            });
            assertTrue(
                    collected.getAsBoolean(),
                    "Something keeps the class loader alive: look for a JDBC driver, a shutdown hook or a shared cache");
        }
    }

    private List<String> use(StubHarness stub) {
        stub.model().replies("Hello to you");
        stub.main().say("Hello");
        exercise(stub);
        stub.tick();
        return stub.host().allTools().stream()
                .map(tool -> tool.name() + tool.inputSchema())
                .toList();
    }

    private List<HostEvent> toolHookRuns() {
        List<HostEvent> events = new CopyOnWriteArrayList<>();
        try (StubHarness stub = stub();
                Host host = stub.bareHost(builder -> builder.onEvent(events::add))) {
            HostSession session =
                    host.session("main").workingDirectory(stub.home()).open();
            session.beforeOwnTool("Unknown", "{}");
            session.afterOwnTool("Unknown", "{}", ToolOutcome.failure("failed", "It failed"));
        }
        return events.stream()
                .filter(event ->
                        event.kind() == HostEvent.Kind.HOOK && event.name().matches("(before|after)Tool"))
                .toList();
    }

    private List<WeakReference<ClassLoader>> jarLoaders(Set<Thread> before) {
        return threadsSince(before).stream()
                .map(Thread::getContextClassLoader)
                .filter(loader ->
                        loader != null && String.valueOf(loader.getName()).endsWith(".jar"))
                .distinct()
                .map(WeakReference::new)
                .toList();
    }

    // The JDK's own pools, such as the process reaper, belong to no plugin.
    private List<Thread> threadsSince(Set<Thread> before) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread)
                        && !lastingThreads().contains(thread.getName())
                        && !(thread instanceof ForkJoinWorkerThread))
                .filter(thread -> Thread.currentThread().getThreadGroup().parentOf(thread.getThreadGroup()))
                .toList();
    }

    private void waitUntil(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()
                && System.nanoTime() - start < waitLimit().toNanos()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
    }
}
