package dev.gearloop.memory.remember;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RememberTest extends MemoryFixture {
    @Test
    void repeatIsNotStoredTwice() {
        String id = remember(main, "We deploy on Fridays");
        assertThat(main.value("memory_remember", Map.of("text", "we deploy  on fridays."))
                        .toString())
                .contains(id, "duplicate");
    }

    @Test
    void similarEntryIsPointedOut() {
        String id = remember(main, "We deploy on Fridays");
        JsonNode correction = main.value("memory_remember", Map.of("text", "We now deploy on Mondays"));
        assertThat(correction.at("/similar/0/id").asString()).isEqualTo(id);
    }

    @Test
    void repeatWithSupersedesTurnsTheEntryIntoACorrection() {
        String old = remember(main, "We deploy on Fridays");
        String id = remember(main, "We now deploy on Mondays");

        assertThat(correct(old, "We now deploy on Mondays")).isEqualTo(id);
        assertThat(search(main, "deploy")).containsExactly("We now deploy on Mondays");
    }

    @Test
    void correctionMayChangeNothingButLetterCase() {
        correct(remember(main, "we use postgres"), "We use Postgres");
        assertThat(search(main, "postgres")).containsExactly("We use Postgres");
    }

    @Test
    void correctionKeepsThePin() {
        String old = main.value("memory_remember", Map.of("text", "Tea at four", "pinned", true))
                .path("id")
                .asString();
        String id = correct(old, "Tea at five");
        assertThat(main.value("memory_get", Map.of("id", id))
                        .at("/entry/pinned")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void workspaceCannotCorrectAGlobalEntryForItselfAlone() {
        String old = rememberGlobally(main, "Use tabs");
        assertThat(main.call(
                                "memory_remember",
                                Map.of("text", "Use spaces here", "scope", "workspace", "supersedes", old))
                        .text())
                .contains("outside this workspace");
    }

    @Test
    void correctionOfAnOldVersionReplacesTheLatestEverywhere() {
        String first = rememberGlobally(main, "Use tabs");
        correct(first, "Indent by two");
        correct(first, "Indent by four");
        assertThat(search(in(folder.resolve("elsewhere")), "")).containsExactly("Indent by four");
    }

    @Test
    void entryOverTheLimitIsRefused() {
        assertThat(main.call("memory_remember", Map.of("text", "x".repeat(8_001)))
                        .text())
                .contains("too_large", "8000");
    }
}
