package dev.gearloop.memory.importer;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.retrieval.EntryFilter;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Knows what hooks captured as it was said, so that importing a harness's own record skips it. */
final class CapturedTurns {
    private static final int COMPARED_LENGTH = 80;

    private final PendingWrites writes;
    private String session = "";
    private Set<String> messageIds = Set.of();
    private List<String> replies = List.of();

    CapturedTurns(PendingWrites writes) {
        this.writes = writes;
    }

    /** Returns whether a message was captured, even if it has been erased since. */
    boolean hasMessage(Entry message, Set<String> erased) throws IOException {
        load(message);
        return !(messageIds.isEmpty() && erased.isEmpty())
                && (messageIds.contains(message.messageId()) || erased.contains(message.messageId()));
    }

    /**
     * Returns whether a prompt and its replies were captured. A hook gets only a turn's last reply, or all in one text.
     * The prompt alone proves nothing, because "yes" is said in many turns.
     */
    boolean hasTurn(List<Entry> turn, Set<String> erased) throws IOException {
        if (!turn.get(0).isByUser() || !hasMessage(turn.get(0), erased)) {
            return false;
        }
        for (Entry reply : turn.subList(1, turn.size())) {
            String beginning = beginningOf(reply.text());
            if (hasMessage(reply, erased) || replies.stream().anyMatch(captured -> captured.contains(beginning))) {
                return true;
            }
        }
        return false;
    }

    private void load(Entry message) throws IOException {
        String wanted = message.get(Entry.SESSION).orElse("");
        if (!wanted.equals(session)) {
            List<Entry> captured = writes.find(EntryFilter.session(wanted).and(EntryFilter.Flag.CAPTURED)).stream()
                    .map(StoredEntry::entry)
                    .toList();
            session = wanted;
            messageIds = captured.stream().map(Entry::messageId).collect(toSet());
            replies = captured.stream()
                    .filter(Entry::isByAssistant)
                    .map(Entry::text)
                    .toList();
        }
    }

    private static String beginningOf(String text) {
        return text.substring(0, Math.min(text.length(), COMPARED_LENGTH)).strip();
    }
}
