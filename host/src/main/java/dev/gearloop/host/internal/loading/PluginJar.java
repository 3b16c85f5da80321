package dev.gearloop.host.internal.loading;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.invocation.PluginInvoker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicInteger;

/** One version of a jar, loaded. It stays open while its folder offers it or one of its plugins runs. */
public final class PluginJar {
    private final Path path;
    private final Path copy;
    private final Optional<String> version;
    private final PluginClassLoader loader;
    private final HostEnvironment environment;
    private final AtomicInteger users = new AtomicInteger(1);
    private List<Candidate> candidates = List.of();

    private PluginJar(Path path, Path copy, List<String> sharedPackages, HostEnvironment environment)
            throws IOException {
        this.path = path;
        this.copy = copy;
        this.environment = environment;
        version = JarInspection.inspect(copy);
        loader = new PluginClassLoader(
                path.getFileName().toString(), copy.toUri().toURL(), sharedPackages);
    }

    /**
     * Loads the jar's factories.
     *
     * @throws HostException with the diagnosis and the remedy
     */
    static PluginJar open(Path path, List<String> sharedPackages, HostEnvironment environment) throws IOException {
        Path copy = PrivateCopies.copy(path);
        PluginJar jar;
        try {
            jar = new PluginJar(path, copy, sharedPackages, environment);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
        try (PluginInvoker invoker =
                new PluginInvoker(path.getFileName().toString(), jar.loader, environment.log("host"))) {
            jar.candidates = invoker.invoke("loading", PluginInvoker.START_LIMIT, cancelled -> jar.findCandidates());
            return jar;
        } catch (PluginFault fault) {
            jar.release();
            throw new HostException(fault.reason());
        }
    }

    private List<Candidate> findCandidates() {
        List<Candidate> found = new ArrayList<>();
        ServiceLoader.load(PluginFactory.class, loader).forEach(factory -> found.add(Candidate.inJar(factory, this)));
        if (found.isEmpty()) {
            throw new HostException("its service file names no class; put the name of the factory class in it");
        }
        return found;
    }

    public Path path() {
        return path;
    }

    public Optional<String> version() {
        return version;
    }

    ClassLoader loader() {
        return loader;
    }

    List<Candidate> candidates() {
        return candidates;
    }

    boolean isSameAsOriginal() throws IOException {
        return Files.mismatch(path, copy) == -1;
    }

    public void retain() {
        users.incrementAndGet();
    }

    public void release() {
        if (users.decrementAndGet() == 0) {
            try {
                loader.close();
                Files.deleteIfExists(copy);
            } catch (IOException e) {
                environment
                        .problems()
                        .accept("Cannot remove " + copy + ", the private copy of " + path + ": " + e.getMessage());
            }
        }
    }
}
