package dev.gearloop.benchmarks;

import dev.gearloop.stub.StubHarness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.file.StandardDeleteOption;
import tools.jackson.databind.json.JsonMapper;

/** A temporary folder, and the built program. */
final class Bench implements AutoCloseable {
    static final Path CHECKOUT = Path.of(System.getProperty("gearloop.checkout"));
    static final Path INSTALLATION = CHECKOUT.resolve("distribution/target/gearloop");
    static final JsonMapper JSON = JsonMapper.shared();

    final Path folder = Files.createTempDirectory("gearloop-benchmark-");

    Bench() throws IOException {}

    /** Starts a host with one packaged plugin. */
    StubHarness stub(String plugin) {
        return StubHarness.builder()
                .jar(INSTALLATION.resolve("plugins/" + plugin + ".jar"))
                .home(folder.resolve("home"))
                .build();
    }

    /** Starts a host with memory and the bundled embedding model. */
    StubHarness memory() {
        return StubHarness.builder()
                .jar(INSTALLATION.resolve("plugins/plugin-memory.jar"))
                .jar(INSTALLATION.resolve("plugins/plugin-embeddings.jar"))
                .home(folder.resolve("home"))
                .build();
    }

    /**
     * Runs a tick, which embeds every entry. That takes a quarter of an hour for 100,000, so the vectors are kept under a
     * name for the next run. They are looked up by text, so other entries would just be embedded anew.
     */
    void embed(String name, Callable<?> tick) throws Exception {
        Path vectors = folder.resolve("home/data/memory/vectors");
        Path kept = CHECKOUT.resolve("benchmarks/target/vectors").resolve(name);
        if (Files.exists(kept)) {
            PathUtils.copyDirectory(kept, vectors);
        }
        System.out.printf(
                Locale.ROOT,
                "  tick, %s kept vectors: %.0f s%n",
                Files.exists(kept) ? "with" : "without",
                millis(tick) / 1000);
        if (Files.exists(kept)) {
            PathUtils.deleteDirectory(kept);
        }
        PathUtils.copyDirectory(vectors, Files.createDirectories(kept));
    }

    /** Describes a run of the real program. */
    ProcessBuilder gearloop(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(CHECKOUT.resolve("gearloop").toString()), Stream.of(arguments))
                        .toList());
        builder.environment().put("GEARLOOP_HOME", folder.resolve("home").toString());
        return builder.directory(folder.toFile());
    }

    static double millis(Callable<?> work) throws Exception {
        long start = System.nanoTime();
        work.call();
        return (System.nanoTime() - start) / 1e6;
    }

    static double percentile(List<Double> values, int percent) {
        return values.stream().sorted().toList().get((values.size() - 1) * percent / 100);
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(folder, StandardDeleteOption.OVERRIDE_READ_ONLY);
    }
}
