package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.MessageSplitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What an entry's document takes from the entries around it.
 *
 * @param neighbours those whose words it is also found by
 * @param messageId the id of its message's first piece
 */
record ConversationContext(List<Entry> neighbours, Optional<Entry> previous, Optional<Entry> next, String messageId) {
    /** A long message explains itself, and would swamp a short neighbour. */
    static final int SHORT_LENGTH = 500;

    private static final int NEIGHBOURS_EACH_SIDE = 2;

    static ConversationContext none(Entry entry) {
        return new ConversationContext(List.of(), Optional.empty(), Optional.empty(), entry.id());
    }

    /** Returns the context of each entry of one session, in order. */
    static List<ConversationContext> of(List<Entry> conversation) {
        List<ConversationContext> contexts = new ArrayList<>();
        String messageId = "";
        for (int index = 0; index < conversation.size(); index++) {
            Entry entry = conversation.get(index);
            boolean continues = index > 0 && MessageSplitter.continues(conversation.get(index - 1), entry);
            messageId = continues ? messageId : entry.id();
            boolean isShort = entry.text().length() <= SHORT_LENGTH;
            contexts.add(new ConversationContext(
                    isShort ? neighbours(conversation, index) : List.of(),
                    continues ? Optional.empty() : at(conversation, index - 1),
                    isShort ? at(conversation, index + 1) : Optional.empty(),
                    messageId));
        }
        return contexts;
    }

    /** Returns a number that changes with any of it. */
    long hash() {
        long hash = messageId.hashCode();
        for (Entry neighbour : neighbours) {
            hash = hash * 31 + neighbour.text().hashCode();
        }
        return hash * 31 + previous.map(entry -> entry.text().hashCode()).orElse(0);
    }

    private static Optional<Entry> at(List<Entry> conversation, int index) {
        return index < 0 || index >= conversation.size()
                ? Optional.empty()
                : Optional.of(conversation.get(index)).filter(entry -> !entry.has(Entry.FORGOTTEN));
    }

    private static List<Entry> neighbours(List<Entry> conversation, int index) {
        String id = conversation.get(index).id();
        int from = Math.max(0, index - NEIGHBOURS_EACH_SIDE);
        int to = Math.min(conversation.size(), index + NEIGHBOURS_EACH_SIDE + 1);
        List<Entry> neighbours = new ArrayList<>(conversation.subList(from, to));
        neighbours.removeIf(other -> other.id().equals(id) || other.has(Entry.FORGOTTEN));
        // An answer is about its question more than about anything else nearby, so the question counts twice.
        at(conversation, index - 1)
                .filter(previous -> previous.text().contains("?"))
                .ifPresent(neighbours::add);
        return neighbours;
    }
}
