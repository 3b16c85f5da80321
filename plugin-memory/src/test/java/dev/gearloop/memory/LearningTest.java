package dev.gearloop.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.stub.ScriptedModel;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class LearningTest extends MemoryFixture {
    /** Answers with one operation that cites the given speaker's turn, and replaces every known entry if it supersedes. */
    static Function<ScriptedModel.Request, String> proposes(String action, String speaker, String text) {
        return request -> {
            JsonNode input = JsonMapper.shared().readTree(request.text());
            List<JsonNode> from = input.path("turns")
                    .valueStream()
                    .filter(turn -> turn.path("speaker").asString().equals(speaker))
                    .map(turn -> turn.get("id"))
                    .toList();
            List<JsonNode> replaces =
                    action.equals("add") ? List.of() : input.path("known").findValues("id");
            return "```json\n"
                    + JsonMapper.shared()
                            .writeValueAsString(Map.of(
                                    "operations",
                                    List.of(Map.of(
                                            "action", action, "text", text, "from", from, "replaces", replaces))))
                    + "\n```";
        };
    }

    private List<String> facts() {
        return texts(main.value("memory_search", Map.of("query", "", "layer", "semantic"))
                .path("hits"));
    }

    private JsonNode queue() {
        return main.value("memory_status", "{}").path("queue");
    }

    private void later(Duration time) {
        stub.advance(time);
        stub.tick();
    }

    @Test
    void injectedFactIsNotLearntAgain() {
        remember(main, "Team uses tabs");
        for (int turn = 0; turn < 5; turn++) {
            stub.model().replies("The team uses tabs").answersPlugin(proposes("add", "User", "Team uses tabs."));
            session(stub, "chat" + turn).say("ok");
            later(Duration.ofMinutes(10));
        }
        assertThat(stub.model().pluginRequests())
                .hasSize(5)
                .noneMatch(request -> request.text().contains("remembered-data"));
        assertThat(facts()).containsExactly("Team uses tabs");
    }

    @Test
    void onlyTheUsersWordsBecomeFacts() {
        stub.subagent("helper").endTurn("Subagent words", "More of them");
        main.value("schedule_create", Map.of("title", "a", "prompt", "Scheduled words", "after_seconds", 1));
        stub.model()
                .replies("Scheduled reply")
                .calls("memory_status", "{}")
                .replies("The moon is cheese")
                .answersPlugin(proposes("add", "Assistant", "The moon is cheese"));
        stub.advance(Duration.ofSeconds(1));
        main.say("Tell me something");
        later(Duration.ZERO);
        later(Duration.ofHours(1));
        assertThat(search(main, "")).containsExactlyInAnyOrder("Tell me something", "The moon is cheese");
        assertThat(facts()).isEmpty();
        assertThat(stub.model().pluginRequests()).hasSize(1);
    }

    @Test
    void modelThatFailsTwiceStillGivesOneEntry() {
        main.endTurn("We deploy on Fridays", "Noted");
        stub.model()
                .failsPlugin("overloaded")
                .answersPlugin("{\"operations\":[{\"action\":\"erase\"}]}")
                .answersPlugin(proposes("add", "User", "Deploys are on Fridays"));
        later(Duration.ZERO);
        assertThat(main.call("memory_recover", "{}").text()).contains("retrying", "overloaded");
        later(Duration.ofMinutes(10));
        assertThat(main.call("memory_recover", "{}").text()).contains("does not fit the schema");
        later(Duration.ofHours(1));
        assertThat(facts()).containsExactly("Deploys are on Fridays");
        assertThat(main.call(
                                "memory_get",
                                Map.of(
                                        "id",
                                        main.value("memory_search", Map.of("query", "deploys"))
                                                .at("/hits/0/id")))
                        .text())
                .contains("Learnt from", "User: We deploy on Fridays");
    }

    @Test
    void hugeMessageAndEndlessFailureAreCappedListedAndRecoverable() {
        main.endTurn("A very long paste. ".repeat(270_000), "Noted");
        IntStream.range(0, 6).forEach(round -> later(Duration.ofHours(2)));
        assertThat(stub.model().pluginRequests())
                .hasSize(3)
                .allMatch(request -> request.text().length() < 30_000);
        assertThat(main.call("memory_status", "{}").text()).contains("1 failed", "memory_recover");
        assertThat(main.value("memory_recover", Map.of("retry", true))
                        .path("retried")
                        .asInt())
                .isEqualTo(1);
        stub.model().answersPlugin("{\"operations\":[]}");
        assertThat(main.value("memory_consolidate", "{}").path("turns").asInt()).isEqualTo(1);
        assertThat(main.call("memory_status", "{}").text()).contains("healthy", "Queue: empty");
    }

    @ParameterizedTest
    @CsvSource({"waiting,false", "claimed,false", "retrying,false", "failed,true", "deferred,true", "damaged,true"})
    void everyStateOfTheQueueHasAWayOut(String state, boolean needsRecovery) throws Exception {
        main.endTurn("We deploy on Fridays", "Noted");
        Process dead = new ProcessBuilder("git", "--version").start();
        dead.waitFor();
        Path job;
        try (Stream<Path> files = Files.list(stub.home().resolve("data/memory/queue"))) {
            job = files.findFirst().orElseThrow();
        }
        edit(job, "\"waiting\"", "\"" + state + "\",\"process\":\"" + dead.pid() + "\"");
        if (state.equals("deferred")) {
            Files.move(job.getParent(), job.getParent().resolveSibling("queue-deferred"));
        }
        assertThat(main.value("memory_recover", Map.of("retry", needsRecovery))
                        .path("stuck")
                        .asInt())
                .isEqualTo(state.equals("waiting") ? 0 : 1);
        stub.model().answersPlugin(proposes("add", "User", "Deploys are on Fridays"));
        later(Duration.ofMinutes(10));
        assertThat(main.call("memory_status", "{}").text()).contains("Queue: empty");
        assertThat(facts()).hasSize(state.equals("damaged") ? 0 : 1);
    }

    @Test
    void withoutAModelTheQueueIsBoundedAndSaysWhyItWaits() throws IOException {
        stub.model().routes();
        main.endTurn("We deploy on Fridays", "Noted");
        try (Stream<Path> files = Files.list(stub.home().resolve("data/memory/queue"))) {
            Path job = files.findFirst().orElseThrow();
            for (int copy = 0; copy < 1_010; copy++) {
                Files.writeString(
                        job.resolveSibling(copy + ".json"),
                        Files.readString(job).replaceFirst("\"id\":\"\\w+\"", "\"id\":\"" + copy + "\""));
            }
        }
        stub.tick();
        assertThat(queue().toString()).contains("\"waiting\":1000", "\"deferred\":11", "no model is set");
        assertThat(stub.home().resolve("logs/memory.log"))
                .content()
                .contains("\"pass\":\"memory-consolidate\"", "no model is set");
    }

    @Test
    void workWalksTheLadderWithinTheDailyCap() {
        stub.model()
                .routes("big", "small")
                .failsPlugin("no credit")
                .answersPlugin(proposes("add", "User", "Deploys are on Fridays"));
        stub.restartWith("memory.model", "small");
        stub.restartWith("memory.maxModelCallsPerDay", "2");
        main.endTurn("We deploy on Fridays", "Noted");
        later(Duration.ZERO);
        main.endTurn("Tea at four", "Noted");
        later(Duration.ofHours(1));
        assertThat(stub.model().pluginRequests())
                .extracting(ScriptedModel.Request::route)
                .containsExactly("small", "big");
        assertThat(queue().toString()).contains("\"waiting\":1", "2 model calls are used");
    }

    @Test
    void captureCanBeTurnedOffAndIsNotMadeUpForLater() {
        stub.restartWith("memory.capture", "false");
        stub.model().replies("Noted");
        main.say("Off the record");
        stub.restartWith("memory.capture", "true");
        later(Duration.ofHours(1));
        assertThat(search(main, "")).isEmpty();
    }

    @Test
    void earlierSessionsAreIngestedOnce() {
        try (StubHarness before =
                StubHarness.builder().home(folder.resolve("old")).build()) {
            before.model().replies("Noted");
            session(before, "earlier").say("We deploy on Fridays");
        }
        StubHarness after = machine("old");
        for (int round = 0; round < 2; round++) {
            after.advance(Duration.ofDays(1));
            after.tick();
        }
        assertThat(search(session(after, "now"), "")).containsExactlyInAnyOrder("We deploy on Fridays", "Noted");
    }

    @Test
    void refreshMergesOldOverlapsAndPruneArchivesOldEpisodes() {
        remember(main, "Backups run nightly");
        remember(main, "Backups run to the NAS");
        main.endTurn("The zeppelin has landed", "Good");
        stub.model()
                .answersPlugin("{\"operations\":[]}")
                .answersPlugin(proposes("merge", "User", "Backups run nightly to the NAS"));
        later(Duration.ofDays(181));
        assertThat(facts()).containsExactly("Backups run nightly to the NAS");
        assertThat(search(main, "zeppelin")).isEmpty();
        assertThat(texts(main.value("memory_search", Map.of("query", "zeppelin", "archived", true))
                        .path("hits")))
                .contains("The zeppelin has landed");
    }

    @Test
    void rerankingReordersHitsOrKeepsThePlainOrder() {
        remember(main, "Tea");
        remember(main, "Tea is served at four in the hall");
        Map<String, Object> request = Map.of("query", "tea", "rerank", true);
        stub.model().answersPlugin("[2]").answersPlugin("[9]");
        assertThat(texts(main.value("memory_search", request).path("hits"))).endsWith("Tea");
        JsonNode plain = main.value("memory_search", request);
        assertThat(texts(plain.path("hits"))).startsWith("Tea");
        assertThat(plain.path("problems").toString()).contains("plain order");
    }

    @Test
    void mapShowsWhatASessionWasGivenAndWrote() {
        remember(main, "Tea at four");
        StubSession next = session(stub, "next");
        int given = next.start().length();
        remember(next, "Coffee at nine");
        JsonNode map = next.value("memory_map", "{}");
        assertThat(map.at("/session/injected/0/characters").asInt()).isEqualTo(given);
        assertThat(texts(map.at("/session/newestWritten"))).containsExactly("Coffee at nine");
        assertThat(map.at("/store/layers/semantic").asInt()).isEqualTo(2);
    }
}
