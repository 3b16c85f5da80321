package dev.gearloop.core.history;

import java.util.List;

/** How much of a conversation a model can be sent, in characters. */
public record HistoryBudget(int characters) {
    private static final int MAX_TOOL_RESULT = 30_000;

    /** Cuts large tool results, the same way each time. */
    public List<Message> cut(List<Message> history) {
        int limit = Math.min(MAX_TOOL_RESULT, characters / 4);
        return history.stream()
                .map(message -> message.role() == Message.Role.TOOL || message.role() == Message.Role.REPORT
                        ? message.saying(cut(message.text(), limit), "", message.toolCalls())
                        : message)
                .toList();
    }

    public static String cut(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        int head = wholeCharacter(text, limit * 2 / 3);
        int tail = wholeCharacter(text, text.length() - limit / 3);
        return text.substring(0, head) + "\n[" + (tail - head) + " of " + text.length()
                + " characters are left out here]\n" + text.substring(tail);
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

    private static int wholeCharacter(String text, int index) {
        return index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index + 1 : index;
    }
}
