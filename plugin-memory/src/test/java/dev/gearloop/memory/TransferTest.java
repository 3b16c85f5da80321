package dev.gearloop.memory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TransferTest extends MemoryFixture {
    private static final String LINE =
            "{\"id\":\"m%d\",\"session\":\"s\",\"at\":\"%s\",\"speaker\":\"User\",\"text\":\"%s\"}\n";

    private JsonNode load(Path path) {
        return main.value("memory_import", Map.of("path", path.toString()));
    }

    @Test
    void transcriptKeepsGoodLinesSplitsLongOnesAndIsSkippedTheSecondTime() throws IOException {
        Path file = write(
                "chat.jsonl",
                LINE.formatted(1, "2023-05-08T10:00:00Z", "Hello there") + "{cut\n\n"
                        + LINE.formatted(2, "2023-05-08T10:01:00Z", "Many words. ".repeat(300) + "Zeppelin.")
                        + LINE.formatted(3, "soon", "Undated"));
        JsonNode first = load(file);
        assertThat(first.path("imported").asInt()).isEqualTo(2);
        assertThat(first.path("problems").toString()).contains("line 2", "line 5", "'soon' is not a date");
        JsonNode hit = main.value("memory_search", Map.of("query", "zeppelin")).at("/hits/0");
        assertThat(hit.path("source").asString()).isEqualTo("m2");
        assertThat(hit.path("text").asString()).endsWith("Zeppelin.").hasSizeLessThan(1_001);
        assertThat(main.value("memory_get", Map.of("id", hit.get("id"))).path("neighbours"))
                .hasSize(2);
        assertThat(load(file).toString()).contains("\"imported\":0,\"skipped\":2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2023-05-18T00:00:00Z",
                "2023-05-18",
                "2023/5/18",
                "18.05.2023",
                "05/18/2023",
                "18 May 2023",
                "May 18th, 2023 12:00 AM",
                "Thu, 18 May 2023 00:00:00 GMT",
                "2023-05-18 02:00:00+0200",
                "1684368000",
                "1684368000000"
            })
    void datesAreReadHoweverTheyAreSpelt(String date) throws IOException {
        load(write("chat.jsonl", LINE.formatted(1, date, "Hello")));
        assertThat(main.value("memory_search", Map.of("query", "hello"))
                        .at("/hits/0/at")
                        .asString())
                .isEqualTo("2023-05-18T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void filesFromWindowsAreRead(String encoding) throws IOException {
        String line = LINE.formatted(1, "2023-05-18", "Café in Zürich")
                .replace("\"text\"", "\"Text\"")
                .replace("\n", "\r\n");
        load(Files.writeString(folder.resolve("chat.JSONL"), "\uFEFF" + line, Charset.forName(encoding)));
        assertThat(search(main, "")).containsExactly("Café in Zürich");
    }

    @Test
    void fileWithNothingUsableIsAnError() throws IOException {
        Path latin = Files.writeString(folder.resolve("notes.md"), "Café", StandardCharsets.ISO_8859_1);
        assertThat(main.call("memory_import", Map.of("path", latin.toString())).text())
                .contains("Nothing could be imported", "UTF-8");
        assertThat(main.call("memory_import", Map.of("path", "absent.md")).text())
                .contains("does not exist");
    }

    @Test
    void notesBecomeEntriesUnderTheirHeadings() throws IOException {
        load(
                write(
                        "notes.md",
                        "---\ntags: [a]\n---\n# Deploys\r\n\r\n- On Fridays\r\n  - never after four\r\n- By tag\r\n\r\nTo roll back:\r\n\r\n```\r\nmake undo\r\n```\r\n"));
        assertThat(search(main, ""))
                .containsExactlyInAnyOrder(
                        "Deploys: On Fridays\n  - never after four",
                        "Deploys: By tag",
                        "Deploys: To roll back:\n\n```\nmake undo\n```");
    }

    @Test
    void claudeCodeProjectGoesToTheWorkspaceOfItsFolder() throws IOException {
        String common = "\"sessionId\":\"s\",\"timestamp\":\"2026-08-01T10:00:00.000Z\",\"cwd\":\""
                + folder.resolve("shop") + "\"";
        write("projects/shop/s.jsonl", """
                {"type":"summary","summary":"Noise"}
                {"type":"user","uuid":"1",COMMON,"message":{"content":"<system-reminder>Noise</system-reminder>Use pnpm"}}
                {"type":"assistant","uuid":"2",COMMON,"message":{"content":[{"type":"thinking","thinking":"Noise"},{"type":"text","text":"Will do"}]}}
                {"type":"user","uuid":"3",COMMON,"message":{"content":[{"type":"tool_result","content":"Noise"}]}}
                {"type":"user","uuid":"4",COMMON,"isSidechain":true,"message":{"content":"Noise"}}
                {"type":"user","uuid":"5","mess""".replace("COMMON", common));
        write("projects/shop/memory/MEMORY.md", "- [Style](style.md) — Noise\n");
        write(
                "projects/shop/memory/style.md",
                "---\nname: style\ndescription: Keep diffs small\nmetadata:\n  type: feedback\n---\nOne change each.\n");
        assertThat(load(folder.resolve("projects")).path("problems").toString()).contains("line 6");
        assertThat(search(main, "")).isEmpty();
        assertThat(search(in(folder.resolve("shop")), ""))
                .containsExactlyInAnyOrder("Use pnpm", "Will do", "Keep diffs small\n\nOne change each.");
    }

    @Test
    void serverMemoryGraphBecomesFacts() throws IOException {
        load(write("memory.json", """
                {"type":"entity","name":"Billing","entityType":"service","observations":["Runs on port 80","Is written in Go"]}
                {"type":"relation","from":"Billing","to":"Ledger","relationType":"depends_on"}"""));
        assertThat(search(main, "billing"))
                .containsExactlyInAnyOrder(
                        "Billing (service): Runs on port 80",
                        "Billing (service): Is written in Go",
                        "Billing depends on Ledger");
    }

    @Test
    void exportImportsBackWhole() throws IOException {
        String old = rememberGlobally(main, "Tabs\n\n```\nare --> best\n```");
        main.value("memory_remember", Map.of("text", "Spaces", "supersedes", old, "pinned", true));
        main.endTurn("How about Zürich?", "Fine");
        main.value("memory_working", Map.of("text", "Port the lexer"));
        remember(in(folder.resolve("elsewhere")), "Another project");
        assertThat(main.value("memory_export", Map.of("path", "../first.jsonl"))
                        .path("exported")
                        .asInt())
                .isEqualTo(6);
        assertThat(main.call("memory_export", Map.of("path", "../first.jsonl")).text())
                .contains("exists");
        StubSession fresh = session(machine("laptop"), "main");
        fresh.value("memory_import", Map.of("path", "../first.jsonl"));
        fresh.value("memory_export", Map.of("path", "../second.jsonl"));
        assertThat(folder.resolve("second.jsonl")).hasSameTextualContentAs(folder.resolve("first.jsonl"));
        assertThat(search(fresh, "tabs spaces")).containsExactly("Spaces");
    }

    @Test
    void largeImportRollsItsFilesAndStaysSearchable() throws IOException {
        load(write(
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
    void privateSpanOfManyBlocksStaysOutAndHeadingsNest() throws IOException {
        load(
                write(
                        "notes.md",
                        "# Staging\n## Database\n- Host is db2\n\n<private>\n\n- My diagnosis\n\n</private>\n\n# Other\n- Note"));
        assertThat(search(main, ""))
                .contains("Staging / Database: Host is db2", "Other: Note")
                .noneMatch(text -> text.contains("diagnosis"));
    }

    @Test
    void importObeysTheRuleOfTheSourcesFolder() throws IOException {
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"employer\",\"mode\":\"local\"}]");
        load(write("employer/notes.md", "Zeppelin ships in May"));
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
    void whatIsForgottenStaysSoThroughAnyScopeAndAnExport() throws IOException {
        Path file = write("chat.jsonl", "{\"text\":\"My salary is high\"}\r{\"text\":\"Tea at four\"}\r");
        load(file);
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThat(load(file).path("skipped").asInt()).isEqualTo(2);
        main.value(
                "memory_forget",
                Map.of(
                        "id",
                        main.value("memory_search", Map.of("query", "salary")).at("/hits/0/id")));
        main.value("memory_import", Map.of("path", file.toString(), "scope", "global"));
        String id = remember(main, "Salary version 1");
        for (String text : List.of("Salary version 2", "Salary version 3")) {
            id = main.value("memory_remember", Map.of("text", text, "supersedes", id))
                    .path("id")
                    .asString();
        }
        main.value("memory_forget", Map.of("id", id));
        main.value("memory_export", Map.of("path", "../out.jsonl"));
        assertThat(folder.resolve("out.jsonl")).content().contains("Tea").doesNotContainIgnoringCase("salary");
    }
}
