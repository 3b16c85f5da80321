package dev.gearloop.host.adapter;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the plugins added in a conversation's earlier turns. It is put into each request again, and never into the framework's
 * chat memory, which stays as the user wrote it. Not thread-safe.
 *
 * <p>Turns are matched with the history's user messages from the end. Context whose message has left the window, or that
 * cannot be matched because another replica took a turn, is dropped. The plugins then give it again if it still matters.
 */
final class EarlierContext {
    private record Added(String userText, String context) {}

    private final List<Added> turns = new ArrayList<>();

    void add(String userText, String context) {
        turns.add(new Added(userText, context));
    }

    /** Puts the context back into the messages before an index, and returns what it has put there. */
    <M> List<String> restore(List<M> messages, int end, MessageFormat<M> format) {
        List<String> restored = new ArrayList<>();
        int unmatched = turns.size();
        for (int index = end - 1; index >= 0 && unmatched > 0; index--) {
            Optional<String> text = format.userText(messages.get(index));
            if (text.isPresent()) {
                Added turn = turns.get(unmatched - 1);
                if (!turn.userText().equals(text.get())) {
                    break;
                }
                unmatched--;
                if (!turn.context().isEmpty()) {
                    messages.set(index, format.withText(messages.get(index), turn.context()));
                    restored.add(turn.context());
                }
            }
        }
        turns.subList(0, unmatched).clear();
        return restored;
    }
}
