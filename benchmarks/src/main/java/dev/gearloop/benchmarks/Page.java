package dev.gearloop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** How soon the Memory view and a search in it are drawn, in Chromium. */
final class Page {
    private static final int ROUNDS = 21;

    private Page() {}

    static void run() throws Exception {
        JsonNode small = measure(1_000);
        JsonNode large = measure(100_000);
        for (String what : List.of("view", "search")) {
            Peer.judge(what + ", ms at 100,000 entries", median(large, what), "<=", 300);
            Peer.judge(what + ", times that at 1,000", median(large, what) / median(small, what), "<=", 2);
        }
    }

    private static JsonNode measure(int size) throws Exception {
        try (Bench bench = new Bench()) {
            Corpus corpus = new Corpus(size);
            List<String> texts =
                    Stream.generate(() -> corpus.words(8, 24)).limit(size).toList();
            Peer.finish(bench.gearloop("call", "memory_import", "path=" + Peer.writeGraph(bench, texts)), "");
            bench.embed("peer-" + size, () -> Peer.finish(bench.gearloop("tick"), ""));
            Process server = bench.gearloop("serve", "--port", "0", "--no-open")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try {
                Map<String, ?> task =
                        Map.of("address", server.inputReader(UTF_8).readLine(), "queries", Peer.queries(texts, ROUNDS));
                JsonNode times = Bench.JSON.readTree(Peer.finish(
                        new ProcessBuilder(
                                "node",
                                Bench.CHECKOUT.resolve("benchmarks/page.js").toString()),
                        Bench.JSON.writeValueAsString(task)));
                System.out.printf(Locale.ROOT, "%,d entries, in ms: %s%n", size, times);
                return times;
            } finally {
                server.destroy();
                server.waitFor();
            }
        }
    }

    private static double median(JsonNode times, String what) {
        return Bench.percentile(
                times.path(what).valueStream().map(JsonNode::asDouble).toList(), 50);
    }
}
