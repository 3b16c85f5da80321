package dev.gearloop.host.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.Turn;
import dev.gearloop.host.Host;
import dev.gearloop.host.RefusedRequestException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversationsTest {
    /** A user's message begins with "> ". */
    private static final MessageFormat<String> LINES = new MessageFormat<>() {
        @Override
        public Optional<String> userText(String message) {
            return Optional.of(message).filter(text -> text.startsWith("> "));
        }

        @Override
        public String withText(String userMessage, String text) {
            return userMessage + " + " + text;
        }

        @Override
        public boolean isSystem(String message) {
            return false;
        }

        @Override
        public String userMessage(String text) {
            return "> " + text;
        }
    };

    private static final String HOURS = " + " + ProbePlugin.CONTEXT;

    private final ProbePlugin probe = new ProbePlugin();
    private final List<String> released = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.parse("2027-01-04T08:00:00Z");
    private Host host;
    private Conversations conversations;

    @BeforeEach
    void start(@TempDir Path home) {
        host = Host.builder()
                .home(home)
                .environment(Map.of())
                .manual()
                .plugin(probe)
                .clock(((InstantSource) () -> now).withZone(ZoneOffset.UTC))
                .build();
        conversations =
                new Conversations(host, new Conversations.Options(true, false, Duration.ofMillis(20), released::add));
    }

    @AfterEach
    void stop() {
        conversations.close();
        host.close();
    }

    private OpenTurn begin(String conversation) {
        return conversations.of(conversation, "acme", NoHistory::new).turn(new Object(), "Hello", Turn.Speaker.USER);
    }

    private List<String> play(String... history) {
        OpenTurn turn = begin("chat");
        List<String> request = turn.beforeRequest(List.of(history), LINES);
        turn.end();
        return request;
    }

    @Test
    void contextStaysWithTheMessageThatItWasGivenWith() {
        play("> yes");
        play("> yes", "ok", "> yes");

        assertThat(play("> yes", "ok", "> yes", "ok", "> yes"))
                .containsExactly("> yes" + HOURS, "ok", "> yes", "ok", "> yes");
    }

    @Test
    void contextThatLeftTheWindowIsGivenAgain() {
        play("> one");
        play("> one", "ok", "> two");

        assertThat(play("> two", "ok", "> three")).containsExactly("> two", "ok", "> three" + HOURS);
    }

    @Test
    void contextIsGivenAgainAfterATurnOnAnotherReplica() {
        play("> one");

        assertThat(play("> one", "ok", "> elsewhere", "ok", "> three"))
                .containsExactly("> one", "ok", "> elsewhere", "ok", "> three" + HOURS);
    }

    @Test
    void turnIsReportedThoughItsMessagesCannotBeTakenOutOfTheChatMemory() {
        ChatHistory failing = new ChatHistory() {
            @Override
            public boolean exists() {
                return false;
            }

            @Override
            public Runnable takeOut() {
                throw new IllegalStateException("The chat memory is down");
            }
        };
        OpenTurn turn = new Conversation(
                        host.session("chat"),
                        Optional.empty(),
                        Conversation.Ownership.UNCHECKED_BUT_NEW,
                        failing,
                        Clock.systemUTC())
                .turn(new Object(), "Hello", Turn.Speaker.USER);

        assertThatThrownBy(turn::end).hasMessage("The chat memory is down");

        assertThat(probe.seen).anyMatch(event -> event.endsWith("[Hello]"));
    }

    @Test
    void erasedContextIsNotSentAgain() throws IOException {
        play("> one");

        probe.context.eraseDelivered(item -> true);

        assertThat(play("> one", "ok", "> two")).startsWith("> one", "ok");
    }

    @Test
    void contextAfterAToolCallKeepsItsPlace() {
        OpenTurn turn = begin("chat");
        turn.beforeRequest(List.of("> one"), LINES);
        turn.beforeRequest(List.of("> one", "call", "result"), LINES);

        assertThat(turn.beforeRequest(List.of("> one", "call", "result", "call", "result"), LINES))
                .containsExactly("> one" + HOURS, "call", "result", "> A tool has run", "call", "result");
    }

    @Test
    void contextOutlivesAPromptThatToolCallsPushOutOfTheWindow() {
        OpenTurn turn = begin("chat");
        turn.beforeRequest(List.of("> one"), LINES);

        assertThat(turn.beforeRequest(List.of("call", "result"), LINES))
                .last()
                .asString()
                .contains(ProbePlugin.CONTEXT);
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", " "})
    void requestWithoutACustomerIsRefused(String customer) {
        assertThatThrownBy(() -> conversations.of("chat", customer, NoHistory::new))
                .isInstanceOf(RefusedRequestException.class)
                .hasMessageContaining("names no customer");
    }

    @Test
    void conversationStaysItsCustomersAfterItIsReleased() {
        play("> one");
        conversations.end("chat");

        assertThatThrownBy(() -> conversations.of("chat", "other", NoHistory::new))
                .hasMessageContaining("another customer's");
    }

    @Test
    void idleConversationIsReleasedButNotOneInATurn() {
        begin("busy");
        play("> one");

        now = now.plusSeconds(60);

        await().until(() -> !released.isEmpty());
        assertThat(released).containsExactly("chat");
        assertThat(probe.seen).contains("end of chat");
        assertThat(conversations.size()).isEqualTo(1);
    }

    @Test
    void oldestConversationMakesRoomPastTheLimit() {
        IntStream.rangeClosed(0, 10_000).forEach(number -> conversations.of("chat-" + number, "acme", NoHistory::new));

        assertThat(released).containsExactly("chat-0");
    }
}
