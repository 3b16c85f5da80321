package dev.gearloop.core.history;

import dev.gearloop.support.Texts;
import java.util.List;

/** How much of a conversation a model can be sent, in characters. */
public record HistoryBudget(int characters) {
    private static final int MAX_TOOL_RESULT = 30_000;

    /** Cuts large tool results, the same way each time. */
    public List<Message> cut(List<Message> history) {
        int limit = Math.min(MAX_TOOL_RESULT, characters / 4);
        return history.stream()
                .map(message -> message.role() == Message.Role.TOOL || message.role() == Message.Role.REPORT
                        ? message.withContent(Texts.omitMiddle(message.text(), limit), "", message.toolCalls())
                        : message)
                .toList();
    }

    public int maxPrompt() {
        return characters * 3 / 4;
    }

    public boolean fits(List<Message> history) {
        return history.stream().mapToLong(Message::size).sum() <= characters;
    }

    /** Returns where the part to keep begins. That is never between a tool call and its result, or after a last prompt. */
    public int keepFrom(List<Message> history) {
        int start = history.size();
        long size = 0;
        for (int index = history.size() - 1; index > 0; index--) {
            Message message = history.get(index);
            size += message.size();
            if (size > characters / 2 && !(message.isPrompt() && index == history.size() - 1)) {
                break;
            }
            if (message.role() != Message.Role.TOOL) {
                start = index;
            }
        }
        return start;
    }
}
