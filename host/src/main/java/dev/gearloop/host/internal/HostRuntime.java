package dev.gearloop.host.internal;

import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolService;
import dev.gearloop.host.HealthFinding;
import dev.gearloop.host.HomeFolder;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.SettingsForm;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.internal.invocation.Events;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.loading.JarFolders;
import dev.gearloop.host.internal.plugin.OptionalHook;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.plugin.ServiceLookup;
import dev.gearloop.host.internal.registry.Catalog;
import dev.gearloop.host.internal.registry.PluginRegistry;
import dev.gearloop.host.internal.session.HarnessTools;
import dev.gearloop.host.internal.session.HookDispatcher;
import dev.gearloop.host.internal.session.HookRunner;
import dev.gearloop.host.internal.session.Interceptors;
import dev.gearloop.host.internal.session.PluginCalls;
import dev.gearloop.host.internal.session.SessionBuilder;
import dev.gearloop.host.internal.session.SessionParts;
import dev.gearloop.host.internal.session.SessionRecords;
import dev.gearloop.host.internal.session.StepHooks;
import dev.gearloop.host.internal.session.ToolDirectory;
import dev.gearloop.host.internal.session.ToolPipeline;
import dev.gearloop.host.internal.settings.SettingsResolver;
import dev.gearloop.host.spi.HostSetup;
import dev.gearloop.host.spi.SessionHistory;
import dev.gearloop.host.spi.SharedState;
import dev.gearloop.support.Threads;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Puts the host's parts together, and runs its timers. */
public final class HostRuntime implements Host {
    private static final long POLL_MILLIS = 250;
    // Early, so that a chat of less than a minute still gets its idle work done.
    private static final long FIRST_TICK_SECONDS = 5;
    private static final long TICK_SECONDS = 60;

    private final HostEnvironment environment;
    private final PluginRegistry registry;
    private final HookDispatcher hooks;
    private final SessionRecords records;
    private final SessionParts sessions;
    private final ScheduledExecutorService timers =
            Executors.newScheduledThreadPool(2, Threads.named("gearloop-timer"));

    private HostRuntime(HostOptions options) {
        Path home = options.home != null
                ? options.home
                : HomeFolder.from(options.environment).path();
        SettingsResolver settings = new SettingsResolver(home, options.settings, options.environment, options.problems);
        settings.readFile();
        HostSetup setup = new HostSetup(
                home,
                options.clock,
                line -> options.problems.accept(settings.secrets().mask(line)));
        Optional<SharedState> shared = DatabaseChoice.of(options, settings).open(setup);
        Map<Class<?>, Object> services = new HashMap<>(options.services);
        services.put(HostSetup.class, setup);
        services.put(SessionHistory.class, (SessionHistory) id -> records().recorded(id));
        shared.ifPresent(state -> {
            services.put(SharedState.class, state);
            services.putAll(state.services());
        });
        services.put(ToolService.class, new PluginCalls());
        environment = new HostEnvironment(
                home,
                options.clock,
                Map.copyOf(services),
                this::running,
                options.problems,
                settings::environmentWithoutSecrets,
                settings.secrets(),
                this::records,
                new AtomicLong(),
                new ConcurrentHashMap<>(),
                new Events(List.copyOf(options.listeners), settings.secrets(), options.problems),
                shared);
        JarFolders jars = new JarFolders(options.folders, options.sharedPackages, environment);
        try {
            registry = new PluginRegistry(options.factories, jars, settings, options.settingsType, environment);
        } catch (RuntimeException e) {
            shared.ifPresent(SharedState::close);
            throw e;
        }
        HookRunner runner = new HookRunner(registry, environment);
        hooks = new HookDispatcher(registry, runner, environment, options.stepLimit, options.turnEndLimit);
        records = new SessionRecords(registry, hooks, environment);
        ToolDirectory directory = new ToolDirectory(registry, runner, environment);
        Interceptors interceptors = new Interceptors(runner, settings.secrets(), options.turnEndLimit);
        ToolPipeline pipeline = new ToolPipeline(directory, interceptors, options.approver, environment);
        StepHooks steps = new StepHooks(registry, runner, environment, options.stepLimit);
        sessions = new SessionParts(
                records,
                steps,
                hooks,
                directory,
                pipeline,
                new HarnessTools(registry, interceptors),
                settings.secrets(),
                options.clock);
    }

    public static HostRuntime start(HostOptions options) {
        HostRuntime host = new HostRuntime(options);
        host.registry.reload();
        if (!options.manual) {
            host.repeat(host.registry::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
            host.repeat(host::tick, FIRST_TICK_SECONDS, TICK_SECONDS, TimeUnit.SECONDS);
        }
        return host;
    }

    @Override
    public List<SettingsForm> settingsForms() {
        return registry.settingsForms();
    }

    @Override
    public String withoutSecrets(String text) {
        return environment.secrets().mask(text);
    }

    @Override
    public void addSecret(String value) {
        if (!value.isBlank()) {
            environment.secrets().add(SettingsResolver.HOST, Set.of(value.strip()));
        }
    }

    @Override
    public long revision() {
        return registry.revision();
    }

    @Override
    public long panelRevision(String pluginId) {
        return environment.panelChanges().getOrDefault(pluginId, 0L);
    }

    @Override
    public <S extends Record> S settingsWith(Class<S> type, ObjectNode changes) {
        Record settings = registry.harnessSettingsWith(changes);
        return type.isInstance(settings) ? type.cast(settings) : Host.super.settings(type);
    }

    @Override
    public boolean checksCalls() {
        return registry.catalog().obstacle().isPresent()
                || !registry.catalog().pluginsWith(OptionalHook.BEFORE_TOOL).isEmpty();
    }

    @Override
    public boolean checksResults() {
        return !registry.catalog().pluginsWith(OptionalHook.AFTER_TOOL).isEmpty();
    }

    @Override
    public boolean hasSameSettingsIn(Map<String, String> variables, Path currentDirectory) {
        return registry.hasSameSettingsIn(variables, currentDirectory);
    }

    @Override
    public <S extends Record> S settings(Class<S> type) {
        Record settings = registry.harnessSettings();
        return type.isInstance(settings) ? type.cast(settings) : Host.super.settings(type);
    }

    @Override
    public List<ToolDescriptor> tools() {
        return allTools().stream()
                .filter(tool -> !tool.traits().contains(Tool.Trait.UI_ONLY))
                .toList();
    }

    @Override
    public List<ToolDescriptor> allTools() {
        return sessions.directory().all();
    }

    @Override
    public Optional<ToolDescriptor> tool(String name) {
        return Optional.ofNullable(sessions.directory().catalogFor(name).tools().get(name))
                .map(Catalog.ProvidedTool::tool);
    }

    @Override
    public <S> Optional<S> service(Class<S> type) {
        return new ServiceLookup(environment, any -> "").find(type);
    }

    @Override
    public List<PluginStatus> plugins() {
        return registry.catalogWithPresentTools().statuses();
    }

    @Override
    public HostSession.Builder session(String id) {
        return new SessionBuilder(id, sessions);
    }

    @Override
    public List<String> tick() {
        return Stream.concat(hooks.tick().stream(), records.tidy().stream()).toList();
    }

    @Override
    public List<HealthFinding> checkHealth() {
        return hooks.checkHealth();
    }

    @Override
    public List<String> erase(String workspaceKey) {
        return records.erase(workspaceKey);
    }

    @Override
    public void scheduleChanged(List<String> taskIds) {
        hooks.scheduleChange(List.copyOf(taskIds));
    }

    @Override
    public void reload() {
        registry.reload();
    }

    @Override
    public void close() {
        Threads.stop(timers);
        registry.close();
        environment.shared().ifPresent(SharedState::close);
    }

    private SessionRecords records() {
        return records;
    }

    private List<RunningPlugin> running() {
        return registry.catalog().plugins();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Failures are reported inside, so the future never ends.
    private void repeat(Runnable work, long first, long period, TimeUnit unit) {
        Runnable guarded = () -> {
            try {
                work.run();
            } catch (RuntimeException e) {
                environment.problems().accept("Background work failed: " + e);
            }
        };
        timers.scheduleWithFixedDelay(guarded, first, period, unit);
    }
}
