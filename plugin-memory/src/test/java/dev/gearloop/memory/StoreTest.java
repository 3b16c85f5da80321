package dev.gearloop.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class StoreTest extends MemoryFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            我们周五部署数据库            | 部署
            Zürich café                  | zurich cafe
            See ADR-0042 for the reasons | ADR-0042
            Call load_config first       | load_config
            Call load_config first       | config
            RetryPolicy caps at five     | retry policy
            The retry policy caps it     | RetryPolicy
            The engine is in C++         | C++
            Use a:b (c in the query      | a:b (c
            We deploy on Fridays         | When do we usually do our deploying?
            """)
    void entryIsFoundWholeAndByParts(String text, String query) {
        remember(main, "The driver is in C");
        remember(main, text);
        assertThat(search(main, query)).first().isEqualTo(text);
    }

    @Test
    void awkwardTextComesBackExactlyAsOneEntry() {
        String text =
                " key: value --> <!-- id=x -->\n---\n## heading\n\n```java\n- not a bullet\n\n```\r\n🎉 &#10; done\n";
        remember(main, text);
        stub.restart();
        assertThat(search(main, "")).containsExactly(text);
    }

    @Test
    void repeatIsNotStoredTwiceAndSimilarEntriesArePointedOut() {
        String id = remember(main, "We deploy on Fridays");
        assertThat(main.value("memory_remember", Map.of("text", "we deploy  on fridays."))
                        .toString())
                .contains(id, "duplicate");
        JsonNode correction = main.value("memory_remember", Map.of("text", "We now deploy on Mondays"));
        assertThat(correction.at("/similar/0/id").asString()).isEqualTo(id);
        main.value("memory_remember", Map.of("text", "We now deploy on Mondays", "supersedes", id));
        assertThat(search(main, "deploy")).containsExactly("We now deploy on Mondays");
        assertThat(texts(main.value("memory_get", Map.of("id", correction.get("id")))
                        .path("history")))
                .containsExactly("We deploy on Fridays");
        assertThat(main.value("memory_get", Map.of("id", id)).path("status").asString())
                .isEqualTo("superseded");
    }

    @Test
    void twoWritersKeepEverythingAndSeeEachOther() {
        StubSession other = session(machine("home"), "other");
        List.of(main, other).parallelStream()
                .forEach(session -> IntStream.range(0, 20)
                        .forEach(number -> remember(session, "note " + number + " of " + session.id())));
        assertThat(search(main, "note")).hasSize(40).containsExactlyInAnyOrderElementsOf(search(other, "note"));
    }

    @Test
    void fileThatEndsMidEntryLoadsAndIsReported() throws IOException {
        rememberGlobally(main, "The first note");
        rememberGlobally(main, "The second note");
        String whole = Files.readString(facts(stub));
        Files.writeString(facts(stub), whole.substring(0, whole.indexOf("second") + 3));
        rememberGlobally(main, "The third note");
        assertThat(search(main, "")).containsExactlyInAnyOrder("The first note", "The third note");
        assertThat(main.call("memory_status", "{}").text()).contains("global/semantic.md: line 5", "cut off");
    }

    @Test
    void handEditsShowAtOnceAndNotesStay() throws IOException {
        String edited = rememberGlobally(main, "Tea at four");
        rememberGlobally(main, "Coffee at nine");
        stub.tick();
        edit(facts(stub), "Tea at four", "Tea at five");
        edit(facts(stub), ".*Coffee.*\n", "\n## Mine\n\nA note to myself.\n\n* Cocoa at ten");
        Files.writeString(facts(stub), "\uFEFF" + Files.readString(facts(stub)).replace("\n", "\r\n"));
        assertThat(search(main, "")).containsExactlyInAnyOrder("Tea at five", "Cocoa at ten");
        JsonNode typed = main.value("memory_search", Map.of("query", "cocoa")).at("/hits/0/id");
        rememberGlobally(main, "Water at noon");
        main.value("memory_forget", Map.of("id", edited));
        stub.tick();
        assertThat(search(main, "")).containsExactlyInAnyOrder("Cocoa at ten", "Water at noon");
        assertThat(facts(stub)).content(UTF_8).contains("## Mine\n\nA note to myself.\n", "id=" + typed.asString());
    }

    @Test
    void entryOverTheLimitIsRefused() {
        assertThat(main.call("memory_remember", Map.of("text", "x".repeat(8_001)))
                        .text())
                .contains("too_large", "8000");
    }

    @Test
    void secretsReachNoFile() throws Exception {
        stub.model().routes();
        String text =
                "Run export API_TOKEN=opensesame then psql postgres://app:letmein9@db/app <private>my diagnosis</private>\n-----BEGIN RSA PRIVATE KEY-----\nMIIEkeybody\n-----END RSA PRIVATE KEY-----";
        assertThat(main.call("memory_remember", Map.of("text", text)).text()).contains("4 secrets were redacted");
        main.endTurn(text, text);
        main.value("memory_working", Map.of("text", text));
        main.value(
                "memory_import",
                Map.of("path", write("notes.md", "Also: " + text).toString()));
        stub.tick();
        assertThat(everythingIn(stub.home()) + git(stub.home().resolve("memory"), "log", "-p"))
                .contains("psql")
                .doesNotContain("opensesam", "letmein", "diagnosi", "keybodi", "keybody");
    }

    @Test
    void indentedEntryStaysItsOwnAndRulesAndCommentsAreNone() throws IOException {
        String parent = rememberGlobally(main, "Drinks");
        rememberGlobally(main, "Tea at four");
        edit(facts(stub), "(- .*Tea.*\n)", "  $1\n* * *\n\n<!--\n- Switched off\n-->\n");
        assertThat(search(main, "")).containsExactlyInAnyOrder("Drinks", "Tea at four");
        assertThat(main.value("memory_get", Map.of("id", parent))
                        .at("/entry/text")
                        .asString())
                .isEqualTo("Drinks");
    }

    @Test
    void correctionGoesToTheLatestVersionAndIsSeenWhereverTheOldOneWas() {
        String first = rememberGlobally(main, "Use tabs");
        assertThat(main.call(
                                "memory_remember",
                                Map.of("text", "Use spaces here", "scope", "workspace", "supersedes", first))
                        .text())
                .contains("outside this workspace");
        Stream.of("Indent by two", "Indent by four")
                .forEach(text -> main.value("memory_remember", Map.of("text", text, "supersedes", first)));
        assertThat(search(in(folder.resolve("elsewhere")), "")).containsExactly("Indent by four");
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing", "truncated", "scrambled"})
    void indexMendsItself(String damage) throws IOException {
        remember(main, "The kettle is blue");
        stub.tick();
        stub.close();
        try (Stream<Path> files = Files.list(stub.home().resolve("data/memory/index-1"))) {
            for (Path file : files.toList()) {
                byte[] bytes = Files.readAllBytes(file);
                Files.delete(file);
                Arrays.fill(bytes, bytes.length / 2, bytes.length / 2 + 20, (byte) 7);
                if (!damage.equals("missing")) {
                    Files.write(file, damage.equals("truncated") ? Arrays.copyOf(bytes, 10) : bytes);
                }
            }
        }
        assertThat(search(main, "kettle")).containsExactly("The kettle is blue");
        stub.tick();
    }

    @Test
    void newerFileIsReportedAndNeverWritten() throws IOException {
        rememberGlobally(main, "A note");
        edit(facts(stub), "gearloop-memory 1", "gearloop-memory 2");
        String content = Files.readString(facts(stub));
        assertThat(main.call("memory_remember", Map.of("text", "Another", "scope", "global"))
                        .text())
                .contains("newer Gearloop");
        stub.tick();
        assertThat(facts(stub)).hasContent(content);
    }

    @Test
    void searchFiltersByLayerAndDate() {
        remember(main, "Release notes are short");
        stub.advance(Duration.ofDays(3));
        main.value("memory_remember", Map.of("text", "Release by tagging", "layer", "procedural"));
        assertThat(texts(main.value("memory_search", Map.of("query", "release", "layer", "procedural"))
                        .path("hits")))
                .containsExactly("Release by tagging");
        assertThat(texts(main.value("memory_search", Map.of("query", "release", "until", "4 Jan 2027"))
                        .path("hits")))
                .containsExactly("Release notes are short");
        assertThat(texts(main.value("memory_search", Map.of("query", "release", "since", "2027-01-05"))
                        .path("hits")))
                .containsExactly("Release by tagging");
        assertThat(main.call("memory_search", Map.of("query", "release", "since", "03/04/2027"))
                        .text())
                .contains("either way round");
    }

    @Test
    void factDoesNotDrownUnderChatter() {
        remember(
                main,
                "The staging database runs Postgres 16 and is restored every night from the backup of production");
        IntStream.range(0, 60)
                .forEach(turn ->
                        main.endTurn("staging database? staging database " + turn, "The staging database, yes"));
        assertThat(search(main, "staging database")).first().asString().contains("Postgres 16");
    }

    @Test
    void workingMemoryIsWrittenReadAndCleared() {
        main.value("memory_working", Map.of("text", "Port the parser"));
        main.value("memory_working", Map.of("text", "Port the lexer"));
        main.endTurn("The lexer chokes on heredocs", "I see");
        assertThat(session(stub, "next").start())
                .contains("goal: Port the lexer", "chokes on heredocs")
                .doesNotContain("parser");
        assertThat(main.call("memory_working", Map.of("action", "clear")).text())
                .isEqualTo("No goal is set.");
        assertThat(session(stub, "later").start()).isEmpty();
    }

    @Test
    void toolListStaysCheap() {
        assertThat(stub.host().tools().stream()
                        .filter(tool -> tool.pluginId().equals("memory"))
                        .mapToInt(tool -> tool.name().length()
                                + tool.description().length()
                                + tool.inputSchema().toString().length())
                        .sum())
                .isBetween(1_000, 8_000);
    }
}
