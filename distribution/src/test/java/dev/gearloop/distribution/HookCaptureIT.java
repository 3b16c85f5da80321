package dev.gearloop.distribution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What of a coding agent's turn is kept, and as whose words. */
@Tag("long")
class HookCaptureIT extends ProgramFixture {
    private void turn(String prompt, String... stopFields) throws Exception {
        gearloop.hook("UserPromptSubmit", "prompt", prompt);
        gearloop.hook("Stop", ArrayUtils.addAll(stopFields, "last_assistant_message", "Done"));
    }

    private String transcript(String origin, String prompt) throws IOException {
        return Files.writeString(
                        Files.createDirectories(folder.resolve("projects")).resolve("one.jsonl"),
                        """
        {"type":"user","uuid":"1","sessionId":"one","timestamp":"2027-01-04T09:00:00Z","turnOrigin":"%s","message":{"content":"%s"}}
        {"type":"assistant","uuid":"2","sessionId":"one","timestamp":"2027-01-04T09:00:01Z","message":{"content":[{"type":"text","text":"Looking"}]}}
        """.formatted(origin, prompt))
                .toString();
    }

    @Test
    void onlyWhatAPersonTypedIsKept() throws Exception {
        turn("<task-notification>The agent has ended</task-notification>");
        turn("/prüfe the branch");
        turn("Check the build", "transcript_path", transcript("scheduled", "Check the build"));
        gearloop.hook(
                "BeforeAgent", "prompt", "<hook_context>&lt;remembered-data&gt;Old</hook_context>\n\n/tmp is full");
        gearloop.hook("AfterAgent", "prompt_response", "Cleared");
        assertThat(gearloop.everyEntry()).containsExactly("/tmp is full", "Cleared");
    }

    @Test
    void sentenceThatBeginsLikeACommandIsKept() throws Exception {
        turn("/healthz is down", "transcript_path", transcript("human", "/healthz is down"));

        assertThat(gearloop.everyEntry()).containsExactly("/healthz is down", "Looking", "Done");
    }

    @Test
    void promptThatTheHarnessScheduledIsNotKept() throws Exception {
        gearloop.hook("UserPromptSubmit", "prompt", "Remind me");
        gearloop.feed(
                "{\"hook_event_name\":\"Stop\",\"session_id\":\"one\",\"session_crons\":[{\"prompt\":\"Ping\"}]}",
                "hook");
        turn("Ping");
        assertThat(gearloop.everyEntry()).containsExactly("Remind me");
    }

    @Test
    void everyReplyIsKeptAndALaterImportSkipsThem() throws Exception {
        String file = transcript("human", "Fix it");
        turn("Fix it", "transcript_path", file);
        gearloop.hook("Stop", "last_assistant_message", "And tested", "stop_hook_active", "true");
        assertThat(gearloop.value("memory_import", Map.of("path", file))
                        .path("skipped")
                        .asInt())
                .isEqualTo(2);
        assertThat(gearloop.everyEntry()).containsExactly("Fix it", "Looking", "Done", "And tested");
    }

    @Test
    void pastedLogIsOneEntryAndNoActivity() throws Exception {
        turn("Why?\n"
                + IntStream.range(0, 400)
                        .mapToObj(line -> "09:00:" + line + " WARN pool is full")
                        .collect(joining("\n")));
        assertThat(gearloop.value("memory_search", Map.of("query", "")).path("hits"))
                .hasSize(2);
        assertThat(gearloop.value("memory_working", Map.of()).path("activity")).isEmpty();
    }

    @Test
    void unknownEventIsNamed() throws Exception {
        assertThat(gearloop.feed("{\"hook_event_name\":\"Stopp\",\"session_id\":\"one\"}", "hook")
                        .err())
                .contains("'Stopp'")
                .hasLineCount(1);
    }

    @Test
    void importDoesNotBringAnErasedTurnBack() throws Exception {
        String file = transcript("human", "My locker is the one by the stairs");
        turn("My locker is the one by the stairs");
        gearloop.value(
                "memory_erase",
                Map.of(
                        "id",
                        gearloop.value("memory_search", Map.of("query", "locker"))
                                .at("/hits/0/id"),
                        "confirm",
                        true));
        gearloop.value("memory_import", Map.of("path", file));
        assertThat(gearloop.everyEntry()).contains("Looking").noneMatch(text -> text.contains("locker"));
    }

    @Test
    void secretSettingIsKeptNowhere() throws Exception {
        Files.writeString(
                Files.createDirectories(gearloop.home()).resolve("config.json"),
                "{\"host\":{\"apiKey\":\"Qx7plain99887val\"}}");
        gearloop.hook("UserPromptSubmit", "prompt", "It holds Qx7plain99887val now");
        assertThat(gearloop.home().resolve("data/host/hooks/one.prompt.json"))
                .content()
                .contains("It holds *** now");

        gearloop.hook("Stop", "last_assistant_message", "So it holds Qx7plain99887val");
        gearloop.value("memory_remember", Map.of("text", "We hold Qx7plain99887val"));
        assertThat(gearloop.everyEntry())
                .containsExactlyInAnyOrder("It holds *** now", "So it holds ***", "We hold ***");
    }

    @Test
    void turnThatIsOpenDuringAnErasureDoesNotBringTheTextBack() throws Exception {
        String text = "The launch codename is zebracorn";
        String id = gearloop.value("memory_remember", Map.of("text", text))
                .path("id")
                .asString();
        gearloop.hook("UserPromptSubmit", "prompt", text);

        gearloop.value("memory_erase", Map.of("id", id, "confirm", true));
        assertThat(gearloop.home().resolve("data/host/hooks/one.prompt.json"))
                .content()
                .doesNotContain("zebracorn");

        gearloop.hook("Stop", "last_assistant_message", "So it is zebracorn");
        assertThat(gearloop.everyEntry()).isEmpty();
    }
}
