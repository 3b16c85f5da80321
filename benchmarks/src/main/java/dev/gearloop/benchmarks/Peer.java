package dev.gearloop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gearloop beside the reference memory server, over MCP, on the same entries and queries. */
final class Peer {
    private static final int STARTS = 7;
    private static final int OUR_CALLS = 300;
    private static final int PEER_CALLS = 15;

    private record Figures(double search, double write, double start, double megabytes) {}

    private record Run(Figures ours, Figures peer, double hook, double installedHook, double importSeconds) {}

    /** How to start a server, search it and write to it. */
    private record Server(
            ProcessBuilder builder,
            String searchTool,
            String writeTool,
            Function<String, Map<String, ?>> entry,
            int calls) {}

    private Peer() {}

    static void run() throws Exception {
        Run small = measure(10_000);
        Run large = measure(100_000);
        System.out.println("At 100,000 entries:");
        judge("search, times faster", large.peer.search / large.ours.search, ">=", 25);
        judge("write, times faster", large.peer.write / large.ours.write, ">=", 100);
        judge("start to first search, times the peer's", large.ours.start / large.peer.start, "<=", 2);
        judge("./gearloop hook, times the peer's start", large.hook / large.peer.start, "<=", 0.1);
        judge(
                "the hook that connect installs, times the peer's start",
                large.installedHook / large.peer.start,
                "<=",
                0.1);
        judge("peak memory, times the peer's", large.ours.megabytes / large.peer.megabytes, "<=", 1);
        judge("import, seconds", large.importSeconds, "<=", 30);
        judge("search, times that at 10,000", large.ours.search / small.ours.search, "<=", 3);
        judge("write, times that at 10,000", large.ours.write / small.ours.write, "<=", 1.5);
    }

    private static Run measure(int size) throws Exception {
        try (Bench bench = new Bench()) {
            Corpus corpus = new Corpus(size);
            List<String> texts =
                    Stream.generate(() -> corpus.words(8, 24)).limit(size).toList();
            Path graph = writeGraph(bench, texts);
            List<String> queries = queries(texts, OUR_CALLS);
            finish(bench.gearloop("plugins"), "");
            double importSeconds =
                    Bench.millis(() -> finish(bench.gearloop("call", "memory_import", "path=" + graph), "")) / 1000;
            bench.embed("peer-" + size, () -> finish(bench.gearloop("tick"), ""));
            ProcessBuilder node = new ProcessBuilder(
                    "node",
                    Bench.CHECKOUT
                            .resolve("benchmarks/node_modules/@modelcontextprotocol/server-memory/dist/index.js")
                            .toString());
            node.environment().put("MEMORY_FILE_PATH", graph.toString());
            Figures peer = measure(
                    new Server(
                            node,
                            "search_nodes",
                            "create_entities",
                            text -> Map.of("entities", List.of(entity(text, text))),
                            PEER_CALLS),
                    queries,
                    corpus);
            double hook = measureHook(bench, bench.gearloop("hook"), queries.subList(0, STARTS));
            double installedHook = measureHook(bench, installedHook(bench), queries.subList(STARTS, 2 * STARTS));
            Figures ours = measure(
                    new Server(
                            bench.gearloop("mcp"),
                            "memory_search",
                            "memory_remember",
                            text -> Map.of("text", text),
                            OUR_CALLS),
                    queries,
                    corpus);
            System.out.printf(
                    Locale.ROOT,
                    "%,d entries: import %.1f s, hook %.0f ms, as installed %.0f ms%n",
                    size,
                    importSeconds,
                    hook,
                    installedHook);
            print("Gearloop", ours);
            print("peer", peer);
            return new Run(ours, peer, hook, installedHook, importSeconds);
        }
    }

    static Path writeGraph(Bench bench, List<String> texts) throws IOException {
        return Files.write(
                bench.folder.resolve("memory.jsonl"),
                IntStream.range(0, texts.size())
                        .mapToObj(number -> Bench.JSON.writeValueAsString(entity("e" + number, texts.get(number))))
                        .toList());
    }

    /** The peer matches substrings, so a query is four words in a row from an entry. */
    static List<String> queries(List<String> texts, int count) {
        return new Random(1)
                .ints(count, 0, texts.size())
                .mapToObj(number ->
                        String.join(" ", List.of(texts.get(number).split(" ")).subList(2, 6)))
                .toList();
    }

    private static Figures measure(Server server, List<String> queries, Corpus corpus) throws Exception {
        List<Double> starts = new ArrayList<>();
        for (String query : queries.subList(0, STARTS)) {
            long start = System.nanoTime();
            try (McpProcess process = new McpProcess(server.builder)) {
                process.call(server.searchTool, Map.of("query", query));
                starts.add((System.nanoTime() - start) / 1e6);
            }
        }
        try (McpProcess process = new McpProcess(server.builder)) {
            List<Double> searches = new ArrayList<>();
            List<Double> writes = new ArrayList<>();
            for (String query : queries.subList(0, server.calls)) {
                searches.add(Bench.millis(() -> process.call(server.searchTool, Map.of("query", query))));
            }
            for (int call = 0; call < server.calls; call++) {
                Map<String, ?> entry = server.entry.apply(corpus.words(8, 24));
                writes.add(Bench.millis(() -> process.call(server.writeTool, entry)));
            }
            return new Figures(
                    Bench.percentile(searches, 50),
                    Bench.percentile(writes, 50),
                    Bench.percentile(starts, 50),
                    process.peakMegabytes());
        }
    }

    /** The first of the hooks starts the resident host. It is stopped afterwards, so that it disturbs nothing else. */
    private static double measureHook(Bench bench, ProcessBuilder hook, List<String> prompts) throws Exception {
        List<Double> times = new ArrayList<>();
        for (String prompt : prompts) {
            String event = Bench.JSON.writeValueAsString(Map.of(
                    "hook_event_name",
                    "UserPromptSubmit",
                    "session_id",
                    prompt,
                    "cwd",
                    bench.folder.toString(),
                    "prompt",
                    prompt));
            times.add(Bench.millis(() -> finish(hook, event)));
        }
        long resident = Bench.JSON
                .readTree(bench.folder.resolve("home/data/host/resident/process.json"))
                .path("pid")
                .asLong();
        System.out.printf(
                Locale.ROOT,
                "  hooks %s ms; the resident host's peak is %.0f MB%n",
                times.stream().map(Math::round).toList(),
                McpProcess.peakMegabytes(resident));
        finish(bench.gearloop("stop"), "");
        return Bench.percentile(times, 50);
    }

    private static ProcessBuilder installedHook(Bench bench) throws Exception {
        Path settings = bench.folder.resolve("claude");
        ProcessBuilder connect = bench.gearloop("connect", "claude-code", "--apply");
        connect.environment().put("CLAUDE_CONFIG_DIR", settings.toString());
        finish(connect, "");
        return bench.gearloop()
                .command(
                        "sh",
                        "-c",
                        Bench.JSON
                                .readTree(settings.resolve("settings.json"))
                                .at("/hooks/UserPromptSubmit/0/hooks/0/command")
                                .asString());
    }

    private static Map<String, ?> entity(String name, String text) {
        return Map.of("type", "entity", "name", name, "entityType", "note", "observations", List.of(text));
    }

    static String finish(ProcessBuilder builder, String input) throws IOException, InterruptedException {
        Process process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        try (Writer in = process.outputWriter(UTF_8)) {
            in.write(input);
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0 || (!input.isEmpty() && output.isEmpty())) {
            throw new IOException(builder.command() + " failed");
        }
        return output;
    }

    private static void print(String name, Figures figures) {
        System.out.printf(
                Locale.ROOT,
                "  %-9s search %.1f ms, write %.1f ms, start to first search %.0f ms, peak %.0f MB%n",
                name,
                figures.search,
                figures.write,
                figures.start,
                figures.megabytes);
    }

    static void judge(String what, double value, String relation, double target) {
        boolean met = relation.equals(">=") ? value >= target : value <= target;
        System.out.printf(
                Locale.ROOT, "  %-4s %s: %.2f (target %s %s)%n", met ? "met" : "MISS", what, value, relation, target);
    }
}
