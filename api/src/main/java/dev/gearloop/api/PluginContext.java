package dev.gearloop.api;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What the host gives a plugin. Thread-safe, and valid until the plugin is closed. */
public interface PluginContext {
    /**
     * Returns the plugin's settings. They never change: a change creates a new plugin instance.
     *
     * @throws IllegalArgumentException if {@code type} is not the factory's {@link PluginFactory#settingsType}
     */
    <S extends Record> S settings(Class<S> type);

    /** Returns the plugin's own folder on this machine. It exists unless the home is read-only, and is never synced. */
    Path dataFolder();

    /** Returns the folder that follows the user between machines. Write there only while holding its {@link #lock}. */
    Path memoryRoot();

    /**
     * Waits for the lock that stands for {@code path}, which need not exist. The lock is exclusive across threads, class
     * loaders and processes, is reentrant, survives an interrupt, and ends with its process. Close it on the same thread.
     *
     * <p>With a {@link #database} it is exclusive across replicas too, and a path is known by its place within the home or
     * the memory root. It then takes one of a few pooled connections, so hold few locks at once. It is lost if that
     * connection breaks or this process hangs, and closing it then throws.
     *
     * @throws InterruptedIOException if the thread is interrupted while it waits
     * @throws IOException if the lock file beside {@code path} cannot be written
     */
    PathLock lock(Path path) throws IOException;

    /**
     * As {@link #lock}, for files that each replica has for itself. It never asks the {@link #database}.
     *
     * @since 0.2.0
     */
    default PathLock lockOnThisMachine(Path path) throws IOException {
        return lock(path);
    }

    /**
     * Returns the database, if {@code host.database} or the embedder names one. Other replicas then run this plugin too, on
     * other disks.
     *
     * @since 0.2.0
     */
    default Optional<Database> database() {
        return Optional.empty();
    }

    /** Returns a rhythm for periodic work. It is kept under {@code name}, which is spelt like a plugin id. */
    Cadence cadence(String name, Duration interval);

    /** Returns the environment to give a child process: this one's, without the variables that hold a {@link Secret}. */
    Map<String, String> environment();

    /**
     * Returns a text with the value of every {@link Secret} setting masked, whichever plugin's it is. The host does this to the
     * prompts and turns that it passes on, and to all that a plugin returns. Call it for other text that you store or send.
     *
     * @since 0.2.0
     */
    default String withoutSecrets(String text) {
        return text;
    }

    /** Returns the clock to read all times from, so that tests can move it. */
    Clock clock();

    /** Returns the logger that writes the plugin's size-capped run log. Secret settings are masked in it. */
    System.Logger logger();

    /**
     * Returns a service, if a plugin or the harness offers that one. Ask when you need it, not in {@code create}, since
     * plugins come and go. A plugin must load and run its hooks without any service but the {@link ToolService}.
     *
     * <p>Of several, the plugin whose id comes first in the alphabet is chosen, and any plugin before the harness. A plugin
     * that {@linkplain #provide provides} the service itself gets the next in that order, so that it can pass calls on.
     * Calls of a plugin's service run on the caller's thread, and always reach the present instance. If no provider is left,
     * they throw a {@link ToolException}.
     */
    <S> Optional<S> service(Class<S> type);

    /**
     * Offers a service to other plugins for as long as this instance runs. Call it in {@code create}. The service must be
     * thread-safe. The plugin is not closed while one of its methods runs, unless the host is.
     *
     * @param type a service of this API, such as {@link ModelService}, or an interface that the harness shares
     * @throws IllegalArgumentException if no other plugin could see the type, or only the host can implement it
     * @since 0.2.0
     */
    default <S> void provide(Class<S> type, S service) {
        throw new UnsupportedOperationException("Only the host's own context can offer a service");
    }

    /**
     * Returns this plugin's HTTP client, which the host closes with it. The client goes through the proxy that
     * {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY} name, or else Java's own. It follows redirects, and waits
     * 30 seconds for a connection.
     *
     * @since 0.2.0
     */
    default HttpClient httpClient() {
        throw new UnsupportedOperationException("Only the host's own context can lend a client");
    }

    /**
     * Asks the rules again, and returns the provenance with the stricter of its own retention and theirs. If they cannot
     * be asked, as while the settings are not understood, that is {@link Retention#NONE}: leave the work for later.
     *
     * @since 0.2.0
     */
    default Provenance applyRules(Provenance provenance) {
        return provenance.restrictedTo(Retention.NONE);
    }

    /**
     * Returns what the host recorded when a session acted: a provenance for each place in which it did. The list is empty
     * for a session that the host has never seen. Treat such a session's data as private.
     *
     * @since 0.2.0
     */
    default List<Provenance> provenanceOf(String sessionId) throws IOException {
        return List.of();
    }

    /**
     * Records, on this machine, where files under the {@link #memoryRoot} come from. Call it before you write them. If the
     * user adds a rule before a file is first synced, it is then moved out of the folder, and every line that names it
     * leaves the Markdown files beside it.
     *
     * @since 0.2.0
     */
    default void recordProvenance(Map<Path, Provenance> files) throws IOException {}

    /**
     * Returns what all plugins have {@linkplain #recordProvenance recorded} of their files. A plugin that syncs the
     * {@link #memoryRoot} must {@linkplain #applyRules ask the rules} about each.
     *
     * @since 0.2.0
     */
    default Map<Path, Provenance> provenanceOfFiles() throws IOException {
        return Map.of();
    }

    /**
     * Blanks some of this plugin's items in the host's record of {@linkplain Session#deliveredContext delivered context},
     * in all sessions. Call it when you erase something that you once gave. A conversation's own history is not changed.
     *
     * @since 0.2.0
     */
    default void eraseDelivered(Predicate<DeliveredItem> items) throws IOException {}

    /**
     * Has {@link Plugin#tools} and {@link Plugin#panels} read again before they are next used, and clients told. It returns
     * at once, on any thread. Calls in flight finish on the old tools. If reading fails, the old ones stay.
     *
     * @since 0.2.0
     */
    default void toolsChanged() {}

    /**
     * Says that what the plugin's {@linkplain Plugin#panels panels} show has changed, so that open views follow at once. It is
     * cheap, and returns at once, on any thread. A UI also reads an open panel again now and then, which catches what other
     * processes change.
     *
     * @since 0.2.0
     */
    default void panelsChanged() {}
}
