package dev.gearloop.core.conversation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.core.HarnessFixture;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.view.Phase;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AgentLoopTest extends HarnessFixture {

    @Test
    void largeToolResultIsCut() throws IOException {
        settings.put("host.maxHistoryChars", "2000");
        calls("print", 5_000);
        replies("Done");
        say(open(start()), "Go");
        assertThat(requests.get(1).history().get(2).text()).contains("characters are left out");
    }

    @Test
    void compactionKeepsCallsWithTheirResults() throws IOException {
        settings.put("host.maxHistoryChars", "2000");
        Conversation conversation = open(start());
        IntStream.range(0, 12).forEach(round -> calls("print", 5_000));
        replies("Done");
        assertThat(say(conversation, "Go").replied()).isTrue();
        assertThat(requests.get(12).history().get(0).role()).isEqualTo(Message.Role.SUMMARY);
        requests.forEach(request -> {
            assertThat(request.history().stream().mapToInt(Message::size).sum()).isLessThanOrEqualTo(2000);
            assertThat(calls(request, Message.Role.TOOL)).isEqualTo(calls(request, Message.Role.ASSISTANT));
        });
    }

    @Test
    void busyProviderIsRetriedWithBackoff() throws IOException {
        Conversation conversation = open(start());
        Set<Phase> phases = ConcurrentHashMap.newKeySet();
        conversation.transcript().subscribe(patch -> patch.phase().ifPresent(phases::add));
        fails(ModelFailure.Kind.BUSY);
        fails(ModelFailure.Kind.BUSY);
        replies("At last");
        assertThat(say(conversation, "Hello").text()).isEqualTo("At last");
        assertThat(pauses).containsExactly(Duration.ofSeconds(1), Duration.ofSeconds(2));
        assertThat(phases).contains(Phase.RETRYING);
    }

    @Test
    void turnStopsAtTheStepLimit() throws IOException {
        settings.put("host.maxSteps", "2");
        IntStream.range(0, 3).forEach(round -> calls("print", 1));
        assertThat(say(open(start()), "Go").text()).contains("host.maxSteps");
        assertThat(requests).hasSize(2);
    }
}
