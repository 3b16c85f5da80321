package dev.gearloop.host;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.host.internal.HostOptions;
import dev.gearloop.host.internal.HostRuntime;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.sql.DataSource;
import tools.jackson.databind.node.ObjectNode;

/**
 * Loads plugins, and dispatches their tools and hooks. Thread-safe. Not for implementing: it may gain methods.
 *
 * <pre>{@code
 * try (Host host = Host.builder().pluginsFolder(folder).build()) {
 *     HostSession session = host.session("chat-1").open();
 *     String context = session.step(prompt).text();        // append it after the history
 *     ToolResult result = session.call(name, argumentsJson); // for each tool call of the model
 *     session.endTurn(prompt, reply);
 * }
 * }</pre>
 */
public interface Host extends AutoCloseable {
    static Builder builder() {
        return new Builder();
    }

    /**
     * Returns the tools to offer a model. Their order never changes while the host runs; new ones come last. Some may be for
     * certain sessions only, which {@link HostSession#tools} takes into account.
     */
    List<ToolDescriptor> tools();

    /** Returns every tool, also those that are for UIs only. */
    List<ToolDescriptor> allTools();

    /**
     * Finds a tool, also one that is for UIs only. Unlike {@link #allTools}, it derives no other tool's schemas.
     *
     * @since 0.2.0
     */
    default Optional<ToolDescriptor> tool(String name) {
        return allTools().stream().filter(tool -> tool.name().equals(name)).findFirst();
    }

    /**
     * Returns a service as a plugin gets it from {@link PluginContext#service}: that of a plugin, or else your own.
     *
     * @since 0.2.0
     */
    default <S> Optional<S> service(Class<S> type) {
        return Optional.empty();
    }

    /** Returns the plugins, running or failed. */
    List<PluginStatus> plugins();

    /**
     * Returns a number that changes whenever the plugins, their tools or the settings may have changed. It is cheap, so a
     * harness can poll it to know when to list them again.
     *
     * @since 0.2.0
     */
    default long revision() {
        return 0;
    }

    /**
     * Returns a number that changes whenever a plugin says that {@linkplain PluginContext#panelsChanged its panels have}. It
     * is as cheap as {@link #revision}.
     *
     * @since 0.2.0
     */
    default long panelRevision(String pluginId) {
        return 0;
    }

    /**
     * Returns whether any plugin has a say before a call. If none has, {@link HostSession#beforeOwnTool} need not be asked.
     *
     * @since 0.2.0
     */
    default boolean checksCalls() {
        return true;
    }

    /**
     * Returns the same for results, and {@link HostSession#afterOwnTool}.
     *
     * @since 0.2.0
     */
    default boolean checksResults() {
        return true;
    }

    /**
     * Returns whether this host would have the same settings in a process with other variables and another current directory.
     * Ask before one host does the work of another process.
     *
     * @since 0.2.0
     */
    default boolean hasSameSettingsIn(Map<String, String> environment, Path currentDirectory) {
        return false;
    }

    /**
     * Returns the harness's own settings as they are now. An invalid change to the file is reported, and leaves them as
     * they were.
     *
     * @throws IllegalArgumentException if {@code type} was not given to {@link Builder#settingsType}
     * @since 0.2.0
     */
    default <S extends Record> S settings(Class<S> type) {
        throw new IllegalArgumentException(
                "Give " + type.getSimpleName() + ".class to the builder's settingsType() to use it as settings");
    }

    /**
     * Returns the harness's own settings as they would be if {@linkplain SettingsForm#save a form saved} some changes, so that
     * you can try them first.
     *
     * @throws HostException if they would be invalid
     * @since 0.2.0
     */
    default <S extends Record> S settingsWith(Class<S> type, ObjectNode changes) {
        throw new UnsupportedOperationException("Only the host that Host.builder() makes has settings");
    }

    /**
     * Returns a form for the section {@code host}, and then one for each plugin that has settings, running or not.
     *
     * @since 0.2.0
     */
    default List<SettingsForm> settingsForms() {
        return List.of();
    }

    /**
     * Returns a text with the value of every secret setting masked. Pass a prompt through it before you save it or send it
     * to a model.
     *
     * @since 0.2.0
     */
    default String withoutSecrets(String text) {
        return text;
    }

    /**
     * Treats a value as it does a secret setting's, from now on. This is for a key that the harness got elsewhere.
     *
     * @since 0.2.0
     */
    default void addSecret(String value) {
        throw new UnsupportedOperationException("Only the host that Host.builder() makes knows secrets");
    }

    /** Starts describing a session. The host holds nothing for it, but plugins may until {@link HostSession#end}. */
    HostSession.Builder session(String id);

    /**
     * Runs the idle hooks, after any tick that is under way, and returns a line for each that failed. They run once, and
     * again for as long as one {@linkplain dev.gearloop.api.IdleTick#requestAnother asks for that}.
     */
    List<String> tick();

    /**
     * Asks each running plugin about its own state, which may take a while. {@link #plugins} lists those that do not run.
     *
     * @since 0.2.0
     */
    default List<HealthFinding> checkHealth() {
        return List.of();
    }

    /**
     * Removes for good what the plugins and the host hold of one workspace, such as a customer's. End that workspace's
     * sessions first. The conversations that your harness saved are yours to delete.
     *
     * @param workspaceKey as given to {@link HostSession.Builder#confinedTo}
     * @return a line for each kind of copy that is out of reach, such as a backup
     * @throws HostException if a plugin failed or does not run; the others have done their part, and it is safe to call again
     * @since 0.2.0
     */
    default List<String> erase(String workspaceKey) {
        throw new UnsupportedOperationException("Only the host that Host.builder() makes can erase");
    }

    /** Runs the schedule-change hooks and waits for them. Never call it from inside {@link ScheduleService#create}. */
    void scheduleChanged(List<String> taskIds);

    /** Applies changes to the jars and the settings file now, comparing jars by content. */
    void reload();

    /** Cancels work in flight, closes the plugins and stops the host's threads. */
    @Override
    void close();

    /** Describes a host. Everything is optional. */
    final class Builder {
        private final HostOptions options = new HostOptions();

        private Builder() {}

        /** Sets the folder for settings and data. The default is {@code GEARLOOP_HOME}, or else {@code ~/.gearloop}. */
        public Builder home(Path home) {
            options.home = home.toAbsolutePath().normalize();
            return this;
        }

        /** Loads every jar in a folder, which need not exist yet. For one plugin id, an earlier folder outranks a later. */
        public Builder pluginsFolder(Path folder) {
            options.folders.add(folder.toAbsolutePath().normalize());
            return this;
        }

        /** Adds a plugin from the harness's own class path. It outranks jars. */
        public Builder plugin(PluginFactory factory) {
            options.factories.add(factory);
            return this;
        }

        /** Sets {@code id.key} as {@code --set} does, above the environment and the file. Lists and objects are JSON. */
        public Builder setting(String name, String value) {
            options.settings.put(name, value);
            return this;
        }

        /**
         * Describes the harness's own settings, which users write under the id {@code host}. The record follows the rules of
         * {@link PluginFactory#settingsType}. Give it a component {@code @Nullable Path memoryRoot} to let users move
         * {@link PluginContext#memoryRoot}, and {@code @Secret @Nullable String database} to let them name one. Other keys in
         * that section are refused, so such a harness needs its own home.
         *
         * @see Host#settings
         * @since 0.2.0
         */
        public Builder settingsType(Class<? extends Record> type) {
            options.settingsType = type;
            return this;
        }

        /** Replaces the process's environment as a source of settings. */
        public Builder environment(Map<String, String> environment) {
            options.environment = Map.copyOf(environment);
            return this;
        }

        /** Sets who answers for tools that need approval. Without an approver, a model's calls of those are denied. */
        public Builder approver(Approver approver) {
            options.approver = approver;
            return this;
        }

        /** Offers a service to plugins. A type from outside the API also needs {@link #sharedPackage}. */
        public <S> Builder service(Class<S> type, S service) {
            options.services.put(type, type.cast(service));
            return this;
        }

        /** Lets plugin jars see the harness's classes in a package and in those below it. */
        public Builder sharedPackage(String name) {
            options.sharedPackages.add(name);
            return this;
        }

        /**
         * Shares tasks, memory and the record of sessions with other replicas, as the setting {@code host.database} does, but
         * through your own pool of PostgreSQL connections. It needs {@code dev.gearloop:host-postgres} on the class path. The
         * host does not close the pool.
         *
         * @since 0.2.0
         */
        public Builder dataSource(DataSource dataSource) {
            options.dataSource = dataSource;
            return this;
        }

        public Builder clock(Clock clock) {
            options.clock = clock;
            return this;
        }

        /** Replaces the time limits of the hooks that a session waits for, such as {@link Plugin#onStep} and {@link Plugin#beforeTool}. */
        public Builder hookTimeLimit(Duration limit) {
            options.stepLimit = limit;
            options.turnEndLimit = limit;
            return this;
        }

        /**
         * Receives one line, on any thread, for each problem that no caller is told of, such as a failed hook or a jar that
         * does not load. The default logs a warning through {@link System.Logger}.
         */
        public Builder onProblem(Consumer<String> listener) {
            options.problems = listener;
            return this;
        }

        /**
         * Adds a listener to calls, hooks and loads. It hears of each when that has ended, on the thread that waited for it, so
         * it must be quick and thread-safe. An exception from it is reported, and changes nothing.
         *
         * @since 0.2.0
         */
        public Builder onEvent(Consumer<HostEvent> listener) {
            options.listeners.add(listener);
            return this;
        }

        /** Turns off the timers, so that only {@link Host#tick} and {@link Host#reload} tick and reload. */
        public Builder manual() {
            options.manual = true;
            return this;
        }

        /**
         * Loads the plugins. One that fails is reported and leaves the others running.
         *
         * @throws HostException if the settings file or the host's own settings are unusable, or a newer release has
         *     migrated the database
         */
        public Host build() {
            return HostRuntime.start(options);
        }
    }
}
