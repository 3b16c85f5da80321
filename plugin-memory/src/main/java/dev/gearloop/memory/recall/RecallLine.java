package dev.gearloop.memory.recall;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.support.Texts;
import java.time.ZoneId;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One line of a {@link RecallBlock}.
 *
 * @param entryId the entry that it shows; empty for a notice
 */
record RecallLine(Optional<String> entryId, String text) {
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");

    static RecallLine of(StoredEntry stored, ZoneId zone) {
        return of(stored, stored.entry().text(), zone);
    }

    static RecallLine of(StoredEntry stored, String text, ZoneId zone) {
        String start = "- [" + stored.id() + "] " + stored.entry().day(zone) + " " + label(stored) + ": ";
        return new RecallLine(
                Optional.of(stored.id()), start + LINE_BREAK.matcher(text).replaceAll("\n  "));
    }

    static RecallLine notice(String text) {
        return new RecallLine(Optional.empty(), text);
    }

    static RecallLine withdrawal(String entryId) {
        return notice("- [" + entryId + "] no longer holds: it was corrected or forgotten.");
    }

    /** Returns what tells this line from others, including the same entry's after an edit. */
    String digest() {
        return Ids.derived(text);
    }

    private static String label(StoredEntry stored) {
        return switch (stored.layer()) {
            case SEMANTIC -> "fact";
            case PROCEDURAL -> "procedure";
            case WORKING -> "goal";
            case EPISODIC -> Texts.oneLine(stored.entry().get(Entry.SPEAKER).orElse("someone"), 40) + " said";
        };
    }
}
