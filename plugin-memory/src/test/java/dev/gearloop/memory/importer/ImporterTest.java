package dev.gearloop.memory.importer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.CallOptions;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ImporterTest extends MemoryFixture {

    private static final String LINE =
            "{\"id\":\"m%d\",\"session\":\"s\",\"at\":\"%s\",\"speaker\":\"User\",\"text\":\"%s\"}\n";

    @Test
    void badLinesAreListedAndGoodOnesKept() throws IOException {
        JsonNode report = importFrom(write(
                "chat.jsonl",
                LINE.formatted(1, "2023-05-08T10:00:00Z", "Hello there") + "{cut\n\n"
                        + LINE.formatted(2, "2023-05-08T10:01:00Z", "Hello again")
                        + LINE.formatted(3, "soon", "Undated")));

        assertThat(report.path("imported").asInt()).isEqualTo(2);
        assertThat(report.path("problems").toString()).contains("line 2", "line 5", "'soon' is not a date");
    }

    @Test
    void longMessageIsSplitIntoNeighbouringEntries() throws IOException {
        importFrom(write(
                "chat.jsonl", LINE.formatted(2, "2023-05-08T10:01:00Z", "Many words. ".repeat(300) + "Zeppelin.")));

        JsonNode hit = main.value("memory_search", Map.of("query", "zeppelin")).at("/hits/0");
        assertThat(hit.path("source").asString()).isEqualTo("m2");
        assertThat(hit.path("text").asString()).endsWith("Zeppelin.").hasSizeLessThan(1_001);
        assertThat(main.value("memory_get", Map.of("id", hit.get("id"))).path("neighbours"))
                .hasSize(2);
    }

    @Test
    void secondImportSkipsEverything() throws IOException {
        Path file = write(
                "chat.jsonl",
                LINE.formatted(1, "2023-05-08", "Hello") + LINE.formatted(2, "2023-05-08", "Many words. ".repeat(300)));
        importFrom(file);
        assertThat(importFrom(file).toString()).contains("\"imported\":0,\"skipped\":2");
    }

    @Test
    void undatedLinesAreKnownAgainAfterTheFileWasTouched() throws IOException {
        Path file = write("chat.jsonl", "{\"text\":\"My salary is high\"}\r{\"text\":\"Tea at four\"}\r");
        importFrom(file);
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThat(importFrom(file).path("skipped").asInt()).isEqualTo(2);
    }

    @Test
    void forgottenLineDoesNotComeBackThroughAnotherScope() throws IOException {
        Path file = write("chat.jsonl", "{\"text\":\"My salary is high\"}\n");
        importFrom(file);
        main.value("memory_forget", Map.of("id", idOf("salary")));
        main.value("memory_import", Map.of("path", file.toString(), "scope", "global"));
        assertThat(search(main, "salary")).isEmpty();
    }

    @Test
    void entryKeepsTheTimeOfItsLine() throws IOException {
        importFrom(write("chat.jsonl", LINE.formatted(1, "18 May 2023", "Hello")));
        assertThat(main.value("memory_search", Map.of("query", "hello"))
                        .at("/hits/0/at")
                        .asString())
                .isEqualTo("2023-05-18T00:00:00Z");
    }

    @Test
    void fileWithNothingUsableIsAnError() throws IOException {
        Path latin = Files.writeString(folder.resolve("notes.md"), "Café", StandardCharsets.ISO_8859_1);
        assertThat(main.call("memory_import", Map.of("path", latin.toString())).text())
                .contains("Nothing could be imported", "UTF-8");
    }

    @Test
    void missingFileIsAnError() {
        assertThat(main.call("memory_import", Map.of("path", "absent.md")).text())
                .contains("does not exist");
    }

    @Test
    void privateSpanOfManyBlocksStaysOut() throws IOException {
        importFrom(write("notes.md", "- Host is db2\n\n<private>\n\n- My diagnosis\n\n</private>\n\n- Note"));
        assertThat(search(main, ""))
                .contains("notes: Host is db2", "notes: Note")
                .noneMatch(text -> text.contains("diagnosis"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void filesFromWindowsAreRead(String encoding) throws IOException {
        String line = LINE.formatted(1, "2023-05-18", "Café in Zürich")
                .replace("\"text\"", "\"Text\"")
                .replace("\n", "\r\n");
        importFrom(Files.writeString(folder.resolve("chat.JSONL"), "\uFEFF" + line, Charset.forName(encoding)));
        assertThat(search(main, "")).containsExactly("Café in Zürich");
    }

    @Test
    void largeImportRollsItsFilesAndStaysSearchable() throws IOException {
        importFrom(write(
                "chat.jsonl",
                IntStream.range(0, 5_000)
                        .mapToObj(number -> LINE.formatted(number, "2023-05-18", "Message number n" + number))
                        .collect(joining())));
        stub.restart();
        assertThat(search(main, "n4999")).first().isEqualTo("Message number n4999");
        try (Stream<Path> files = Files.find(
                stub.home().resolve("memory/workspaces"),
                9,
                (file, attributes) -> file.toString().contains("2027-01-04"))) {
            assertThat(files)
                    .hasSizeGreaterThan(1)
                    .allMatch(file -> file.toFile().length() < 257 * 1024);
        }
    }

    @Test
    void importObeysTheRuleOfTheSourcesFolder() throws IOException {
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"employer\",\"mode\":\"local\"}]");
        importFrom(write("employer/notes.md", "Zeppelin ships in May"));
        write(
                "projects/-x/s.jsonl",
                "{\"type\":\"user\",\"uuid\":\"1\",\"cwd\":\"" + folder.resolve("employer")
                        + "\",\"message\":{\"content\":\"Zeppelin is late\"}}");
        write("projects/-y/memory/MEMORY.md", "- Zeppelin again");
        assertThat(main.call("memory_import", Map.of("path", "../projects", "scope", "global"))
                        .text())
                .contains("import it from that folder");
        assertThat(everythingIn(stub.home().resolve("memory"))).doesNotContain("Zeppelin");
        assertThat(search(in(folder.resolve("employer")), "zeppelin")).hasSize(2);
    }

    @Test
    void noteThatIsAlreadyAFactIsSkipped() throws IOException {
        rememberGlobally(main, "Tea at four");
        assertThat(importFrom(write("notes.md", "- tea at four."))
                        .path("skipped")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void anotherWorkspacesFactDoesNotKeepANoteOut() throws IOException {
        remember(in(folder.resolve("elsewhere")), "Tea at four");
        assertThat(importFrom(write("notes.md", "- Tea at four"))
                        .path("imported")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void cancelledImportGoesOnWhenItIsRunAgain() throws Exception {
        Path file = write(
                "chat.jsonl",
                IntStream.range(0, 3_000)
                        .mapToObj(number -> LINE.formatted(number, "2023-05-18", "Message " + number))
                        .collect(joining()));
        Thread caller = Thread.currentThread();
        CallOptions cancelAtFirstProgress = CallOptions.byUser().onProgress((done, total, message) -> {
            caller.interrupt();
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
        });

        stub.host()
                .session("importer")
                .workingDirectory(folder.resolve("app"))
                .open()
                .call(
                        "memory_import",
                        Json.MAPPER.writeValueAsString(Map.of("path", file.toString())),
                        cancelAtFirstProgress);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(importText(file)).startsWith("Imported 1000, skipped 2000");
    }
}
