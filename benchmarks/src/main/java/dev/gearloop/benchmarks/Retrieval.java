package dev.gearloop.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.gearloop.stub.StubHarness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Recall@10 on pairs of N.transcript.jsonl and N.questions.jsonl, beside SQLite FTS5. */
final class Retrieval {
    private static final int LIMIT = 10;

    private Retrieval() {}

    static void run(Path data) throws IOException, SQLException {
        List<Path> transcripts;
        try (Stream<Path> files = Files.list(data.toAbsolutePath())) {
            transcripts = files.filter(file -> file.toString().endsWith(".transcript.jsonl"))
                    .sorted()
                    .toList();
        }
        if (transcripts.isEmpty()) {
            throw new IOException(data + " holds no N.transcript.jsonl");
        }
        DoubleSummaryStatistics ours = new DoubleSummaryStatistics();
        DoubleSummaryStatistics baseline = new DoubleSummaryStatistics();
        for (Path transcript : transcripts) {
            DoubleSummaryStatistics own = new DoubleSummaryStatistics();
            try (Bench bench = new Bench();
                    StubHarness stub = bench.memory();
                    Connection sqlite = fullTextIndex(transcript)) {
                stub.main().value("memory_import", Map.of("path", transcript.toString(), "format", "transcript"));
                stub.tick();
                for (JsonNode question : lines(Path.of(transcript.toString().replace(".transcript.", ".questions.")))) {
                    String text = question.required("question").asString();
                    own.accept(share(
                            question,
                            stub.main()
                                    .value("memory_search", Map.of("query", text, "limit", LIMIT))
                                    .findValuesAsString("source")));
                    baseline.accept(share(question, search(sqlite, text)));
                }
            }
            System.out.printf(Locale.ROOT, "%s: %.3f%n", transcript.getFileName(), own.getAverage());
            ours.combine(own);
        }
        System.out.printf(
                Locale.ROOT,
                "Recall@10 over %d questions: Gearloop %.3f, SQLite FTS5 %.3f%n",
                ours.getCount(),
                ours.getAverage(),
                baseline.getAverage());
    }

    private static double share(JsonNode question, List<String> sources) {
        return question.required("evidence")
                .valueStream()
                .mapToInt(id -> sources.contains(id.asString()) ? 1 : 0)
                .average()
                .orElseThrow();
    }

    private static Connection fullTextIndex(Path transcript) throws SQLException, IOException {
        Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");
        try (Statement create = sqlite.createStatement()) {
            create.execute("CREATE VIRTUAL TABLE turns USING fts5(id UNINDEXED, body, tokenize='porter unicode61')");
        }
        try (PreparedStatement insert = sqlite.prepareStatement("INSERT INTO turns VALUES (?, ?)")) {
            for (JsonNode turn : lines(transcript)) {
                insert.setString(1, turn.required("id").asString());
                insert.setString(
                        2,
                        turn.required("speaker").asString() + ": "
                                + turn.required("text").asString());
                insert.execute();
            }
        }
        return sqlite;
    }

    private static List<String> search(Connection sqlite, String question) throws SQLException {
        List<String> ids = new ArrayList<>();
        try (PreparedStatement select =
                sqlite.prepareStatement("SELECT id FROM turns WHERE turns MATCH ? ORDER BY rank LIMIT " + LIMIT)) {
            select.setString(
                    1,
                    Pattern.compile("(?U)\\w+")
                            .matcher(question)
                            .results()
                            .map(word -> '"' + word.group() + '"')
                            .collect(joining(" OR ")));
            for (ResultSet rows = select.executeQuery(); rows.next(); ) {
                ids.add(rows.getString(1));
            }
        }
        return ids;
    }

    private static List<JsonNode> lines(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> !line.isBlank())
                .map(Bench.JSON::readTree)
                .toList();
    }
}
