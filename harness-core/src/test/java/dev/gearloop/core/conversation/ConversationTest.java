package dev.gearloop.core.conversation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.core.Harness;
import dev.gearloop.core.HarnessFixture;
import dev.gearloop.core.history.Delivery;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.view.Phase;
import dev.gearloop.core.view.TurnStatus;
import dev.gearloop.core.view.TurnView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ConversationTest extends HarnessFixture {

    private static List<TurnStatus> statusesOf(Conversation conversation) {
        List<TurnStatus> statuses = new CopyOnWriteArrayList<>();
        conversation
                .transcript()
                .subscribe(patch -> Optional.ofNullable(patch.status()).ifPresent(statuses::add));
        return statuses;
    }

    private void startTwoJobs(Conversation conversation) {
        calls("work", 1);
        calls("work", 2);
        replies("Both run", "One is done", "Both are done");
        say(conversation, "Go");
    }

    private void endBothJobs(Conversation conversation) {
        pieces.get(0).end("finished");
        await().until(() -> firstTurn(conversation).replies().size() == 2
                && firstTurn(conversation).phase().equals(Optional.of(Phase.BACKGROUND)));
        pieces.get(1).end("killed");
        await().until(() -> !conversation.hasActiveTurn());
    }

    private static TurnView firstTurn(Conversation conversation) {
        return conversation.transcript().turns().get(0);
    }

    @Test
    void turnSaysWhichBackgroundWorkItWaitsFor() throws IOException {
        Conversation conversation = open(start());
        startTwoJobs(conversation);
        assertThat(firstTurn(conversation).status().waitingFor()).containsExactly("job 1", "job 2");
    }

    @Test
    void waitingTurnSendsNoPatches() throws IOException {
        Conversation conversation = open(start());
        startTwoJobs(conversation);
        List<TurnStatus> statuses = statusesOf(conversation);
        await().during(Duration.ofMillis(200))
                .untilAsserted(() -> assertThat(statuses).isEmpty());
    }

    @Test
    void phasesFollowBackgroundWork() throws IOException {
        Conversation conversation = open(start());
        List<TurnStatus> statuses = statusesOf(conversation);
        startTwoJobs(conversation);
        endBothJobs(conversation);

        List<String> phases = new ArrayList<>();
        for (TurnStatus status : statuses) {
            String phase = status.phase() == null ? "none" : status.phase().name();
            if (phases.isEmpty() || !phases.get(phases.size() - 1).equals(phase)) {
                phases.add(phase);
            }
        }
        assertThat(phases)
                .containsExactly("PREPARING", "WORKING", "BACKGROUND", "WORKING", "BACKGROUND", "WORKING", "none");
    }

    @Test
    void everyReplyOfATurnSurvivesARestart() throws IOException {
        Harness harness = start();
        startTwoJobs(open(harness));
        endBothJobs(open(harness));
        harness.close();

        TurnView turn = firstTurn(open(start()));
        assertThat(turn.replies()).containsExactly("Both run", "One is done", "Both are done");
        assertThat(turn.assistant()).contains("Both run");
    }

    @Test
    void userMayWriteDuringBackgroundWork() throws IOException {
        Conversation conversation = open(start());
        calls("work", 1);
        replies("It runs", "Meanwhile");
        say(conversation, "Go");
        assertThat(say(conversation, "And now?").text()).isEqualTo("Meanwhile");
    }

    @Test
    void cancellingStopsBackgroundWork() throws IOException {
        Conversation conversation = open(start());
        calls("work", 1);
        replies("It runs");
        say(conversation, "Go");

        assertThat(conversation.cancel()).isTrue();
        await().until(() -> !conversation.hasActiveTurn());
        assertThat(problems).containsExactly("cancelled 1");
    }

    @Test
    void replacingAPluginWaitsForItsWork() throws IOException {
        Harness harness = start();
        Conversation conversation = open(harness);
        calls("work", 1);
        replies("It runs", "Done");
        say(conversation, "Go");

        Files.writeString(home.resolve("config.json"), "{\"host\": {\"memoryRoot\": \"elsewhere\"}}");
        harness.host().reload();
        assertThat(conversation.hasActiveTurn()).isTrue();

        pieces.get(0).end("its own report");
        await().until(() -> !conversation.hasActiveTurn());
        assertThat(requests.get(2).history())
                .last()
                .extracting(Message::text)
                .asString()
                .endsWith("its own report");
    }

    @Test
    void notSentAndUncertainAreToldApartAndNeverResent() throws IOException {
        settings.put("host.maxHistoryChars", "1000");
        Conversation conversation = open(start());
        assertThat(say(conversation, "x".repeat(900)).delivery()).isEqualTo(Delivery.NOT_SENT);
        fails(ModelFailure.Kind.UNCERTAIN);
        assertThat(say(conversation, "Lost").delivery()).isEqualTo(Delivery.UNCERTAIN);
        replies("Hi");
        say(conversation, "Hello");
        assertThat(requests).hasSize(2);
        assertThat(requests.get(1).history()).extracting(Message::text).containsExactly("Hello");
    }

    @Test
    void sessionResumesFromAnyPointAtWhichItsFileWasCut() throws IOException {
        Harness first = start();
        calls("print", 3);
        replies("Done");
        say(open(first), "Go");
        first.close();
        Path file = home.resolve("sessions/main.jsonl");
        String whole = Files.readString(file);
        for (int end = whole.indexOf('\n') + 1; end < whole.length(); end += 97) {
            Files.writeString(file, whole.substring(0, end));
            try (Harness harness = start()) {
                replies("Again");
                assertThat(say(open(harness), "Next").text()).isEqualTo("Again");
                Models.Request request = requests.get(requests.size() - 1);
                assertThat(calls(request, Message.Role.TOOL)).isEqualTo(calls(request, Message.Role.ASSISTANT));
                assertThat(open(harness).transcript().turns())
                        .allMatch(turn -> turn.phase().isEmpty());
            }
        }
    }

    @Test
    void secretSettingInAPromptReachesNeitherTheModelNorTheFile() throws IOException {
        settings.put("host.apiKey", "Qx7plain99887val");
        replies("Noted");
        Harness harness = start();
        say(open(harness), "Use Qx7plain99887val there");

        assertThat(requests.toString()).contains("Use *** there");
        assertThat(harness.sessions().log("main").file()).content().doesNotContain("Qx7plain");
    }
}
