package dev.gearloop.host.adapter;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the plugins added in a conversation's earlier turns. It is put into each request again, and never into the framework's
 * chat memory, which stays as the user wrote it. Not thread-safe.
 *
 * <p>Turns are matched with the history's user messages from the end. Context whose message has left the window, or that
 * cannot be matched because another replica took a turn, is dropped. The plugins then give it again if it still matters.
 */
final class EarlierContext {
    private record Added(String userText, List<String> items) {}

    private final List<Added> turns = new ArrayList<>();
    // Where each turn's message is in the present request.
    private final List<Integer> places = new ArrayList<>();

    void add(String userText, List<String> items) {
        turns.add(new Added(userText, new ArrayList<>(items)));
    }

    /** Finds the turns among the messages before an index, drops the others, and returns the items that are left. */
    <M> List<String> match(List<M> messages, int end, MessageFormat<M> format) {
        places.clear();
        for (int index = end - 1; index >= 0 && places.size() < turns.size(); index--) {
            Optional<String> text = format.userText(messages.get(index));
            if (text.isPresent()) {
                if (!turns.get(turns.size() - 1 - places.size()).userText().equals(text.get())) {
                    break;
                }
                places.add(0, index);
            }
        }
        turns.subList(0, turns.size() - places.size()).clear();
        return turns.stream().flatMap(turn -> turn.items().stream()).toList();
    }

    /** Puts the matched items back into their messages, except those that the host no longer has, as after an erasure. */
    <M> void restore(List<M> messages, MessageFormat<M> format, Set<String> recorded) {
        for (int turn = 0; turn < turns.size(); turn++) {
            List<String> items = turns.get(turn).items();
            items.retainAll(recorded);
            if (!items.isEmpty()) {
                int place = places.get(turn);
                messages.set(place, format.withText(messages.get(place), OpenTurn.join(items)));
            }
        }
    }
}
