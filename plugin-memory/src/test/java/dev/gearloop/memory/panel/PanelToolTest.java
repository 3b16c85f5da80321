package dev.gearloop.memory.panel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostSession;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PanelToolTest extends MemoryFixture {
    private static JsonNode card(StubSession viewer, Map<String, ?> arguments) {
        return viewer.value("memory_panel", arguments).path("card");
    }

    private List<JsonNode> items(Map<String, ?> arguments) {
        return card(main, arguments).findValues("items").stream()
                .flatMap(JsonNode::valueStream)
                .toList();
    }

    private List<String> listed(Map<String, ?> arguments) {
        return items(arguments).stream()
                .map(item -> item.path("text").asString())
                .toList();
    }

    private HostSession agent(String harness) {
        return stub.host()
                .session(harness)
                .workingDirectory(folder.resolve("app"))
                .harness(harness)
                .open();
    }

    @Test
    void entriesAreFilteredByTheHarnessTheyCameFrom() {
        agent("codex").endTurn("The gate code changed", "Noted");
        agent("claude-code").call("memory_remember", "{\"text\":\"Tea at four\"}");

        assertThat(listed(Map.of("source", "claude-code"))).containsExactly("Tea at four");
        assertThat(card(main, Map.of()).findValuesAsString("label")).contains("Claude Code", "Codex");
    }

    @Test
    void entriesAreFilteredByWorkspaceKindAndTime() {
        rememberGlobally(main, "Old and global");
        stub.clock().advance(Duration.ofDays(10));
        remember(main, "New fact");
        converse("New prompt", "New reply");

        assertThat(listed(Map.of("workspace", "global"))).containsExactly("Old and global");
        assertThat(listed(Map.of("kind", "facts", "time", "week"))).containsExactly("New fact");
    }

    @Test
    void forgottenEntryIsListedOnlyOnRequest() {
        main.value("memory_forget", Map.of("id", remember(main, "Tea at four")));

        assertThat(listed(Map.of("query", "tea"))).isEmpty();
        assertThat(listed(Map.of("query", "tea", "kind", "forgotten"))).containsExactly("Tea at four");
    }

    @Test
    void correctionKeepsTheItemsKeyAndTheOldLinkLeadsToIt() {
        String first = remember(main, "We deploy on Fridays");
        correct(correct(first, "We deploy on Mondays"), "We deploy on Tuesdays");

        assertThat(items(Map.of()).get(0).path("key").asString()).isEqualTo(first);
        assertThat(listed(Map.of("entry", first)).get(0)).isEqualTo("We deploy on Tuesdays");
    }

    @Test
    void otherFormsOfASearchedWordAreHighlighted() {
        remember(main, "The site was deployed on a Friday");

        assertThat(items(Map.of("query", "the deploy"))
                        .get(0)
                        .path("highlights")
                        .toString())
                .isEqualTo("[\"deployed\"]");
    }

    @Test
    void recentPromptShowsWhatItWasGivenAndNoLongerOnceThatIsErased() {
        String id = remember(main, "The thermostat is a Vexa 300");
        HostSession codex = agent("codex");
        codex.step("Which thermostat do I have?");
        codex.endTurn("Which thermostat do I have?", "That one");

        assertThat(items(Map.of("tab", "recall")).get(0).toString()).contains("Which thermostat", "Vexa 300", "Codex");
        main.value("memory_erase", Map.of("id", id, "confirm", true));
        assertThat(card(main, Map.of("tab", "recall")).toString()).doesNotContain("Vexa");
    }

    @Test
    void logOfPromptsHoldsNoText() {
        remember(main, "The thermostat is a Vexa 300");
        main.step("Which thermostat do I have?");

        assertThat(stub.home().resolve("data/memory/prompts.jsonl"))
                .content()
                .contains("reasons")
                .doesNotContain("thermostat");
    }

    @Test
    void localWorkspaceIsShownOnlyFromWithin() {
        StubHarness ruled = machine("ruled", "workspaceRules", "[{\"folder\":\"diary\",\"mode\":\"local\"}]");
        StubSession diary = ruled.session("diary", folder.resolve("diary"));
        remember(diary, "Zeppelin");
        diary.step("Zeppelin?");

        assertThat(card(diary, Map.of()).toString()).contains("Zeppelin", "This machine only");
        for (String tab : List.of("entries", "recall", "status")) {
            assertThat(card(session(ruled, "other"), Map.of("tab", tab)).toString())
                    .doesNotContain("Zeppelin", "diary");
        }
    }

    @Test
    void confinedSessionHasNoView() {
        assertThat(stub.host()
                        .session("customer")
                        .confinedTo("acme")
                        .open()
                        .call("memory_panel", "{}", CallOptions.byUser())
                        .text())
                .contains("confined");
    }

    @Test
    void failedImportIsShownWithItsCause() throws IOException {
        importText(write("odd.json", "{\"weather\":1}"));

        assertThat(card(main, Map.of("tab", "status")).toString()).contains("Not whole", "The known formats are");
    }

    @Test
    void writeSaysThatThePanelHasChanged() {
        long before = stub.host().panelRevision("memory");
        remember(main, "Tea at four");

        assertThat(stub.host().panelRevision("memory")).isGreaterThan(before);
    }
}
