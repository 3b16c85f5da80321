package dev.gearloop.benchmarks;

import dev.gearloop.stub.StubHarness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
