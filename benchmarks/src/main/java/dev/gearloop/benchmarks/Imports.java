package dev.gearloop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** How imports scale: a large export under a small heap, and a large vault. Each is a whole run of the program. */
final class Imports {
    private static final String HEAP = "-Xmx256m";
    private static final int MESSAGES_OF_A_CONVERSATION = 20;
    private static final int NOTES = 10_000;
    private static final int BULLETS_OF_A_NOTE = 10;

    private Imports() {}

    static void run() throws Exception {
        vault();
        double small = export(100_000_000);
        double large = export(1_000_000_000);
        System.out.printf(Locale.ROOT, "Ten times the input takes %.1f times as long%n", large / small);
    }

    private static void vault() throws Exception {
        try (Bench bench = new Bench()) {
            Corpus corpus = new Corpus(1);
            Path vault = bench.folder.resolve("vault");
            for (int number = 0; number < NOTES; number++) {
                Path folder = Files.createDirectories(vault.resolve("folder" + number % 100));
                Files.write(
                        folder.resolve(corpus.words(2, 2) + " " + number + ".md"),
                        Stream.generate(() -> "- " + corpus.words(8, 24))
                                .limit(BULLETS_OF_A_NOTE)
                                .toList());
            }
            seconds(bench, "10,000 notes", vault);
            seconds(bench, "The same again", vault);
        }
    }

    private static double export(long bytes) throws Exception {
        try (Bench bench = new Bench()) {
            Corpus corpus = new Corpus(bytes);
            Path file = bench.folder.resolve("conversations.json");
            try (Writer out = Files.newBufferedWriter(file)) {
                long written = 0;
                for (int number = 0; written < bytes; number++) {
                    String json = (number == 0 ? "[" : ",") + conversation(number, corpus);
                    out.write(json);
                    written += json.length();
                }
                out.write("]");
            }
            return seconds(bench, String.format(Locale.ROOT, "%,d MB from ChatGPT", bytes / 1_000_000), file);
        }
    }

    /** Short prompts and long answers, each with the fields that an export has. */
    private static ObjectNode conversation(int number, Corpus corpus) {
        ObjectNode conversation =
                Bench.JSON.createObjectNode().put("title", corpus.words(2, 4)).put("conversation_id", id(number, -1));
        ObjectNode mapping = conversation.putObject("mapping");
        for (int index = 0; index < MESSAGES_OF_A_CONVERSATION; index++) {
            boolean byUser = index % 2 == 0;
            ObjectNode node = mapping.putObject(id(number, index))
                    .put("id", id(number, index))
                    .put("parent", index == 0 ? null : id(number, index - 1));
            node.putArray("children").add(id(number, index + 1));
            ObjectNode message = node.putObject("message")
                    .put("id", id(number, index))
                    .put("create_time", 1_700_000_000 + number * 600L + index)
                    .putNull("update_time")
                    .put("status", "finished_successfully")
                    .put("end_turn", !byUser)
                    .put("weight", 1.0)
                    .put("recipient", "all");
            message.putObject("author")
                    .put("role", byUser ? "user" : "assistant")
                    .putNull("name")
                    .putObject("metadata");
            message.putObject("content")
                    .put("content_type", "text")
                    .putArray("parts")
                    .add(byUser ? corpus.words(8, 40) : corpus.words(60, 300));
            message.putObject("metadata")
                    .put("request_id", id(number, index))
                    .put("model_slug", "a-model")
                    .putNull("message_type");
        }
        return conversation.put("current_node", id(number, MESSAGES_OF_A_CONVERSATION - 1));
    }

    private static String id(int conversation, int message) {
        return new UUID(conversation, message).toString();
    }

    private static double seconds(Bench bench, String what, Path path) throws Exception {
        ProcessBuilder builder =
                bench.gearloop("call", "memory_import", "path=" + path).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("GEARLOOP_JAVA_OPTIONS", HEAP);
        long start = System.nanoTime();
        Process process = builder.start();
        String report = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.waitFor() != 0) {
            throw new IOException(what + " failed: " + report);
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf(Locale.ROOT, "%s under %s: %.1f s. %s%n", what, HEAP, seconds, report);
        return seconds;
    }
}
