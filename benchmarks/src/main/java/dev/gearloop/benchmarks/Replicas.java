package dev.gearloop.benchmarks;

import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Memory in PostgreSQL beside memory in files, and the time until a replica with an empty disk answers. */
final class Replicas {
    private static final int WARM_UP = 100;
    private static final int CALLS = 300;
    private static final int STEPS_PER_SESSION = 10;

    private record Times(double search, double write, double step) {}

    private Replicas() {}

    static void run(List<Integer> sizes) throws Exception {
        for (int size : sizes) {
            try (Bench bench = new Bench()) {
                Path transcript = new Corpus(size).transcript(bench.folder.resolve("chat.jsonl"), size);
                Times files = measure(bench, transcript, "files", "");
                Times database = inDatabase(bench, transcript);
                System.out.printf(
                        Locale.ROOT,
                        "%,d entries: search takes %.2f times as long as on files, and a step %.2f (target at most 2)%n",
                        size,
                        database.search() / files.search(),
                        database.step() / files.step());
            }
        }
    }

    private static Times inDatabase(Bench bench, Path transcript) throws Exception {
        Path data = Files.createTempDirectory("gearloop-postgres-");
        String port;
        try (ServerSocket free = new ServerSocket(0)) {
            port = String.valueOf(free.getLocalPort());
        }
        postgres("start", data.toString(), port);
        try {
            String address = "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=gearloop&password=test-password";
            Times times = measure(bench, transcript, "database", address);
            double ready = Bench.millis(() -> {
                try (StubHarness fresh = start(bench, "fresh", address)) {
                    // A call gives up after its time limit, while the index goes on being built.
                    while (fresh.session("first", bench.folder).call("memory_search", Map.of("query", "first"))
                            instanceof ToolResult.Failure failure) {
                        if (!failure.code().equals("timeout")) {
                            throw new IllegalStateException(failure.text());
                        }
                    }
                    return fresh;
                }
            });
            System.out.printf(Locale.ROOT, "  a new replica answers its first search after %.1f s%n", ready / 1000);
            return times;
        } finally {
            postgres("crash", data.toString());
            PathUtils.deleteDirectory(data);
        }
    }

    private static Times measure(Bench bench, Path transcript, String name, String address) throws Exception {
        try (StubHarness stub = start(bench, name, address)) {
            StubSession user = stub.session("user", bench.folder);
            user.value("memory_import", Map.of("path", transcript.toString()));
            stub.tick();
            Corpus corpus = new Corpus(1);
            double search = median(() -> user.value("memory_search", Map.of("query", corpus.words(4, 4))));
            double write = median(() -> user.value("memory_remember", Map.of("text", corpus.words(8, 24))));
            List<Double> steps = new ArrayList<>();
            while (steps.size() < WARM_UP + CALLS) {
                HostSession session = stub.host()
                        .session("session" + steps.size())
                        .workingDirectory(bench.folder)
                        .open();
                for (int step = 0; step < STEPS_PER_SESSION; step++) {
                    String prompt = corpus.words(4, 16);
                    steps.add(Bench.millis(() -> session.step(prompt)));
                    session.endTurn(prompt, corpus.words(10, 60));
                }
            }
            if (!stub.problems().isEmpty()) {
                throw new IllegalStateException(stub.problems().get(0));
            }
            Times times = new Times(search, write, Bench.percentile(steps.subList(WARM_UP, steps.size()), 50));
            System.out.printf(
                    Locale.ROOT,
                    "  %s: search %.1f ms, write %.1f ms, step %.1f ms%n",
                    name,
                    search,
                    write,
                    times.step());
            return times;
        }
    }

    private static StubHarness start(Bench bench, String home, String address) {
        return StubHarness.builder()
                .jar(Bench.INSTALLATION.resolve("plugins/plugin-memory.jar"))
                .plugin(new MadeUpVectors())
                .home(bench.folder.resolve(home))
                .setting("host.database", address)
                .setting("memory.maxModelCallsPerDay", "0")
                .build();
    }

    private static double median(Callable<?> work) throws Exception {
        List<Double> times = new ArrayList<>();
        while (times.size() < WARM_UP + CALLS) {
            times.add(Bench.millis(work));
        }
        return Bench.percentile(times.subList(WARM_UP, times.size()), 50);
    }

    private static void postgres(String... arguments) throws IOException, InterruptedException {
        List<String> command = Stream.concat(
                        Stream.of(Bench.CHECKOUT.resolve(".ci/postgres").toString()), Stream.of(arguments))
                .toList();
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IOException(command + " failed");
        }
    }
}
