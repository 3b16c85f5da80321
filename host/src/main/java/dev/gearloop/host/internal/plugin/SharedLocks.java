package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.PathLock;
import dev.gearloop.host.PathLocks;
import dev.gearloop.host.spi.SharedState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The plugins' locks across replicas. Each is taken after its file lock, so a machine waits for it on one connection. */
final class SharedLocks {
    private record Held(SharedState state, String name, Thread thread) {}

    private static final Set<Held> HELD = ConcurrentHashMap.newKeySet();

    private SharedLocks() {}

    static PathLock acquire(SharedState state, Path path, Path home, Path memoryRoot) throws IOException {
        PathLock local = PathLocks.acquire(path);
        Held held = new Held(state, name(path.toAbsolutePath().normalize(), home, memoryRoot), Thread.currentThread());
        if (HELD.contains(held)) {
            return local;
        }
        try {
            PathLock shared = state.lock(held.name());
            HELD.add(held);
            return () -> {
                try (local;
                        shared) {
                    HELD.remove(held);
                }
            };
        } catch (IOException | RuntimeException e) {
            local.close();
            throw e;
        }
    }

    /** Returns the same for a path and its counterpart in another replica's home. */
    private static String name(Path path, Path home, Path memoryRoot) {
        if (path.startsWith(memoryRoot)) {
            return "memory:" + memoryRoot.relativize(path);
        }
        return path.startsWith(home) ? "home:" + home.relativize(path) : path.toString();
    }
}
