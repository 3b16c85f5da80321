package dev.gearloop.benchmarks;

import dev.gearloop.host.HostSession;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The time that memory adds to a step, at 100,000 entries, with a turn captured before each. */
final class RecallLatency {
    private static final int WARM_UP = 100;
    private static final int STEPS = 500;
    private static final int STEPS_PER_SESSION = 10;

    private RecallLatency() {}

    static void run() throws Exception {
        Corpus corpus = new Corpus(1);
        try (Bench bench = new Bench();
                StubHarness stub = bench.memory()) {
            StubSession importer = stub.session("importer", bench.folder);
            importer.value(
                    "memory_import",
                    Map.of(
                            "path",
                            corpus.transcript(bench.folder.resolve("chat.jsonl"), 90_000)
                                    .toString()));
            Path notes = Files.write(
                    bench.folder.resolve("notes.md"),
                    Stream.generate(() -> "- " + corpus.words(8, 24))
                            .limit(10_000)
                            .toList());
            importer.value("memory_import", Map.of("path", notes.toString()));
            bench.embed("recall", stub.host()::tick);
            List<Double> times = new ArrayList<>();
            for (int number = 0; times.size() < WARM_UP + STEPS; number++) {
                HostSession session = stub.host()
                        .session("session" + number)
                        .workingDirectory(bench.folder)
                        .open();
                // The first of a session's steps gets a card too.
                for (int step = 0; step < STEPS_PER_SESSION; step++) {
                    String prompt = corpus.words(4, 16);
                    times.add(Bench.millis(() -> session.step(prompt)));
                    session.endTurn(prompt, corpus.words(10, 60));
                }
            }
            if (!stub.problems().isEmpty()) {
                throw new IllegalStateException(stub.problems().get(0));
            }
            List<Double> warm = times.subList(WARM_UP, times.size());
            System.out.printf(
                    Locale.ROOT,
                    "onStep at 100,000 entries: p50 %.1f ms, p95 %.1f ms%n",
                    Bench.percentile(warm, 50),
                    Bench.percentile(warm, 95));
        }
    }
}
