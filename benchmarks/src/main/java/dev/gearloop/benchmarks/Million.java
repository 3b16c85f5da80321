package dev.gearloop.benchmarks;

import dev.gearloop.stub.StubHarness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Search at 1,000,000 entries beside 100,000, in the real program with a small heap. */
final class Million {
    private static final int CALLS = 300;
    private static final String HEAP = "-Xmx208m";

    private Million() {}

    static void run() throws Exception {
        double small = measure(100_000);
        double large = measure(1_000_000);
        System.out.printf(Locale.ROOT, "Search takes %.1f times as long (target at most 3)%n", large / small);
    }

    private static double measure(int size) throws Exception {
        try (Bench bench = new Bench()) {
            Corpus corpus = new Corpus(size);
            Path transcript = corpus.transcript(bench.folder.resolve("chat.jsonl"), size);
            try (StubHarness stub = StubHarness.builder()
                    .jar(Bench.INSTALLATION.resolve("plugins/plugin-memory.jar"))
                    .plugin(new MadeUpVectors())
                    .home(bench.folder.resolve("home"))
                    .build()) {
                stub.session("importer", bench.folder).value("memory_import", Map.of("path", transcript.toString()));
                stub.tick();
            }
            ProcessBuilder server = bench.gearloop("mcp");
            server.environment().put("GEARLOOP_JAVA_OPTIONS", HEAP);
            try (McpProcess process = new McpProcess(server)) {
                List<Double> times = new ArrayList<>();
                for (int call = 0; call < CALLS; call++) {
                    Map<String, ?> query = Map.of("query", corpus.words(4, 4));
                    times.add(Bench.millis(() -> process.call("memory_search", query)));
                }
                String all = size + " of " + size + " entries are embedded";
                if (!process.call("memory_status", Map.of()).contains(all)) {
                    throw new IllegalStateException("The status does not say that " + all);
                }
                System.out.printf(
                        Locale.ROOT,
                        "%,d entries under %s: search %.1f ms, peak %.0f MB with the mapped files%n",
                        size,
                        HEAP,
                        Bench.percentile(times, 50),
                        process.peakMegabytes());
                return Bench.percentile(times, 50);
            }
        }
    }
}
