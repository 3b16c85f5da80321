package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The docs' examples are real: Java is quoted from the examples, settings load, and calls run. */
@Tag("long")
class DocsIT extends ProgramFixture {
    private static String textOf(Path top, String suffix) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(top)) {
            for (Path file : files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }

    private static List<String> blocks(String language) throws IOException {
        String docs = textOf(Path.of("../README.md"), ".md") + textOf(Path.of("../docs"), ".md");
        List<String> blocks = Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
                .matcher(docs)
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).isNotEmpty();
        return blocks;
    }

    @Test
    void javaIsQuotedFromTheExamples() throws IOException {
        String sources = textOf(Path.of("../examples"), ".java").replaceAll("\\s+", "");
        assertThat(blocks("java")).allMatch(block -> sources.contains(block.replaceAll("\\s+", "")));
    }

    @Test
    void settingsLoad() throws Exception {
        for (String settings : blocks("jsonc")) {
            Files.writeString(Files.createDirectories(gearloop.home()).resolve("config.json"), settings);
            Gearloop.Run run = gearloop.with("OPENAI_API_KEY", "placeholder").run("plugins", "--json");
            assertThat(run.err() + run.json().findValues("error")).as(settings).isEqualTo("[]");
        }
    }

    @Test
    void callsRun() throws Exception {
        writeWhatTheManualImports();
        String calls = blocks("sh").stream()
                .flatMap(String::lines)
                .filter(line -> line.startsWith("./gearloop call "))
                .collect(joining("\n"))
                .replace("./gearloop", "sh \"$1\"");
        Gearloop.Run run = Gearloop.finish(
                gearloop.command().command("sh", "-es", gearloop.launcher().toString()), calls);
        assertThat(run.status()).as(run.toString()).isZero();
        assertThat(run.out()).isNotEmpty();
    }

    private void writeWhatTheManualImports() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("vault")).resolve("Orion.md"), "Ships in May");
        Files.writeString(
                Files.createDirectories(folder.resolve(".codex/sessions")).resolve("rollout.jsonl"), """
                {"type":"session_meta","payload":{"id":"s","cwd":"/shop"}}
                {"type":"event_msg","payload":{"type":"user_message","message":"Use pnpm"}}
                """);
        Path export = Files.createDirectories(folder.resolve("Downloads")).resolve("chatgpt-export.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(export))) {
            zip.putNextEntry(new ZipEntry("conversations.json"));
            zip.write("""
                    [{"mapping":{"a":{"message":{"author":{"role":"user"},"content":{"content_type":"text","parts":["Hello"]}}}}}]
                    """.getBytes(UTF_8));
        }
    }
}
