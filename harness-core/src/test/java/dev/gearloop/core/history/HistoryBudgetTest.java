package dev.gearloop.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryBudgetTest {
    private static Message message(Message.Role role, int size) {
        return Message.of("turn", role, "x".repeat(size), Instant.EPOCH);
    }

    @Test
    void keptPartNeverBeginsWithAToolResult() {
        List<Message> history = List.of(
                message(Message.Role.USER, 10),
                message(Message.Role.ASSISTANT, 490),
                message(Message.Role.TOOL, 100),
                message(Message.Role.ASSISTANT, 10));
        assertThat(new HistoryBudget(1_000).keepFrom(history)).isEqualTo(3);
    }

    @Test
    void lastPromptIsKeptHoweverLong() {
        List<Message> history = List.of(message(Message.Role.USER, 600), message(Message.Role.USER, 700));
        assertThat(new HistoryBudget(1_000).keepFrom(history)).isEqualTo(1);
    }

    @Test
    void onlyTheLatestImagesAreSent() {
        Message result = Message.of("turn", Message.Role.TOOL, "Drawn", Instant.EPOCH)
                .withAttachments(List.of(new AttachedFile("dot.png", "image/png", "AQID")));
        List<Message> cut = new HistoryBudget(10_000).cut(Collections.nCopies(20, result));
        assertThat(cut.subList(0, 4)).allMatch(message -> message.attachments().isEmpty());
        assertThat(cut.subList(4, 20)).allMatch(message -> message.attachments().size() == 1);
    }
}
