package dev.gearloop.memory.exporter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExporterTest extends MemoryFixture {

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

        StubSession fresh = session(machine("laptop"), "main");
        fresh.value("memory_import", Map.of("path", "../first.jsonl"));
        fresh.value("memory_export", Map.of("path", "../second.jsonl"));
        assertThat(folder.resolve("second.jsonl")).hasSameTextualContentAs(folder.resolve("first.jsonl"));
        assertThat(search(fresh, "tabs spaces")).containsExactly("Spaces");
    }

    @Test
    void existingFileIsNotOverwritten() throws IOException {
        Path file = write("out.jsonl", "Mine");
        assertThat(main.call("memory_export", Map.of("path", file.toString())).text())
                .contains("exists");
        assertThat(file).hasContent("Mine");
    }

    @Test
    void forgottenEntryIsLeftOutWithItsEarlierVersions() {
        remember(main, "Tea at four");
        String id = correct(correct(remember(main, "Salary version 1"), "Salary version 2"), "Salary version 3");
        main.value("memory_forget", Map.of("id", id));
        main.value("memory_export", Map.of("path", "../out.jsonl"));
        assertThat(folder.resolve("out.jsonl")).content().contains("Tea").doesNotContainIgnoringCase("salary");
    }

    @ParameterizedTest
    @CsvSource({"global,Everywhere,Here", "workspace,Here,Everywhere"})
    void scopeSelectsWhatIsExported(String scope, String kept, String leftOut) {
        rememberGlobally(main, "Everywhere");
        remember(main, "Here");
        main.value("memory_export", Map.of("path", "../out.jsonl", "scope", scope));
        assertThat(folder.resolve("out.jsonl")).content().contains(kept).doesNotContain(leftOut);
    }

    @Test
    void localWorkspaceThatIsLeftOutIsMentioned() {
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"employer\",\"mode\":\"local\"}]");
        remember(in(folder.resolve("employer")), "Zeppelin");

        assertThat(main.call("memory_export", Map.of("path", "../out.jsonl")).text())
                .contains("local workspaces are left out");
        assertThat(folder.resolve("out.jsonl")).isEmptyFile();
    }
}
