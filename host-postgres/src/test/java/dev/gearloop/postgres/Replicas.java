package dev.gearloop.postgres;

import dev.gearloop.host.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Hosts whose homes have nothing in common, on one database. */
@Tag("postgres")
abstract class Replicas {
    @RegisterExtension
    static final PostgresServer SERVER = new PostgresServer();

    final List<String> problems = new CopyOnWriteArrayList<>();
    final List<AutoCloseable> started = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stopReplicas() throws Exception {
        for (AutoCloseable replica : started) {
            replica.close();
        }
    }

    Host.Builder replica(String name) {
        return Host.builder()
                .home(folder.resolve(name))
                .environment(Map.of("GEARLOOP_HOST_DATABASE", SERVER.address()))
                .manual()
                .onProblem(problems::add);
    }
}
