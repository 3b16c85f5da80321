package dev.gearloop.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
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
}
