package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.Cadence;
import dev.gearloop.api.Database;
import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.host.HomeFolder;
import dev.gearloop.host.PathLocks;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.RunLog;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.spi.SharedState;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The context of one plugin instance. */
final class HostedContext implements PluginContext {
    private final AtomicBoolean toolsChanged = new AtomicBoolean();
    private final String id;
    private final @Nullable Object settings;
    private final Path memoryRoot;
    private final RunLog log;
    private final HostEnvironment environment;
    private final TrackedBackgroundWork work;
    private final PluginServices services;
    private final LentHttpClient http;

    HostedContext(
            Candidate candidate,
            @Nullable Object settings,
            Path memoryRoot,
            HostEnvironment environment,
            TrackedBackgroundWork work) {
        this.id = candidate.id();
        this.settings = settings;
        this.memoryRoot = memoryRoot;
        this.environment = environment;
        this.work = work;
        log = environment.log(id);
        services = new PluginServices(candidate, environment);
        http = new LentHttpClient(id, environment.childEnvironment());
    }

    @Override
    public <S extends Record> S settings(Class<S> type) {
        if (settings == null || !type.isInstance(settings)) {
            throw new IllegalArgumentException("Return " + type.getSimpleName()
                    + ".class from the factory's settingsType() to use it as settings");
        }
        return type.cast(settings);
    }

    @Override
    public Path dataFolder() {
        Path folder = environment.home().resolve("data").resolve(id);
        try {
            return DurableFiles.createFolder(folder);
        } catch (IOException readOnly) {
            // Reading may still work, and a write names the cause itself.
            return folder;
        }
    }

    @Override
    public Path memoryRoot() {
        return memoryRoot;
    }

    @Override
    public PathLock lock(Path path) throws IOException {
        Optional<SharedState> shared = environment.shared();
        return shared.isPresent()
                ? SharedLocks.acquire(shared.get(), path, environment.home(), memoryRoot)
                : lockOnThisMachine(path);
    }

    @Override
    public PathLock lockOnThisMachine(Path path) throws IOException {
        return PathLocks.acquire(path);
    }

    @Override
    public Optional<Database> database() {
        return environment.shared().map(shared -> shared.databaseOf(id));
    }

    @Override
    public Cadence cadence(String name, Duration interval) {
        // Made in any case, because that checks the name.
        Cadence onDisk = HomeFolder.at(environment.home()).cadence(id, name, interval, clock());
        return environment
                .shared()
                .map(shared -> shared.cadence(id, name, interval))
                .orElse(onDisk);
    }

    @Override
    public Map<String, String> environment() {
        return environment.childEnvironment().get();
    }

    @Override
    public Clock clock() {
        return environment.clock();
    }

    @Override
    public System.Logger logger() {
        return log;
    }

    @Override
    public <S> Optional<S> service(Class<S> type) {
        return services.find(type).map(service -> type == BackgroundWork.class ? type.cast(work) : service);
    }

    @Override
    public <S> void provide(Class<S> type, S service) {
        services.provide(type, service);
    }

    @Override
    public String withoutSecrets(String text) {
        return environment.secrets().mask(text);
    }

    @Override
    public HttpClient httpClient() {
        return http.get();
    }

    @Override
    public Provenance applyRules(Provenance provenance) {
        return environment.provenances().get().applyRules(provenance);
    }

    @Override
    public List<Provenance> provenanceOf(String sessionId) throws IOException {
        return environment.provenances().get().recorded(sessionId);
    }

    @Override
    public void recordProvenance(Map<Path, Provenance> files) throws IOException {
        new FileProvenances(environment.home(), memoryRoot()).add(files);
    }

    @Override
    public Map<Path, Provenance> provenanceOfFiles() throws IOException {
        return new FileProvenances(environment.home(), memoryRoot()).read();
    }

    @Override
    public void eraseDelivered(Predicate<DeliveredItem> items) throws IOException {
        environment.provenances().get().eraseDelivered(id, items);
    }

    @Override
    public void toolsChanged() {
        toolsChanged.set(true);
        environment.toolChanges().incrementAndGet();
    }

    @Override
    public void panelsChanged() {
        environment.panelChanges().merge(id, 1L, Long::sum);
    }

    /** Returns whether the plugin has said so since this was last asked. */
    boolean takeToolsChanged() {
        return toolsChanged.getAndSet(false);
    }

    TrackedBackgroundWork work() {
        return work;
    }

    PluginServices services() {
        return services;
    }

    /** Takes back what the plugin has borrowed. */
    void close() {
        http.close();
    }
}
