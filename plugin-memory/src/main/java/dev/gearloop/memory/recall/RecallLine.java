package dev.gearloop.memory.recall;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.Wording;
import dev.gearloop.support.Texts;
import java.time.ZoneId;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One line of a {@link RecallBlock}.
 *
 * @param entryId the entry that it shows; empty for a notice
 * @param withdrawnId the entry that it takes back
 * @param why says why its entry was chosen
 */
record RecallLine(Optional<String> entryId, Optional<String> withdrawnId, String text, String why) {
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");

    static RecallLine of(Recalled recalled, ZoneId zone) {
        return of(recalled, recalled.stored().entry().text(), zone);
    }

    static RecallLine of(Recalled recalled, String text, ZoneId zone) {
        StoredEntry stored = recalled.stored();
        String start = "- [" + stored.id() + "] " + stored.entry().day(zone) + " " + label(stored) + ": ";
        return new RecallLine(
                Optional.of(stored.id()),
                Optional.empty(),
                start + LINE_BREAK.matcher(text).replaceAll("\n  "),
                recalled.why());
    }

    static RecallLine notice(String text) {
        return new RecallLine(Optional.empty(), Optional.empty(), text, "");
    }

    static RecallLine withdrawal(String entryId) {
        return new RecallLine(
                Optional.empty(),
                Optional.of(entryId),
                "- [" + entryId + "] no longer holds: it was corrected or forgotten.",
                "");
    }

    /** Returns what tells this line from others, including the same entry's after an edit. */
    String digest() {
        return Ids.derived(text);
    }

    private static String label(StoredEntry stored) {
        Entry entry = stored.entry();
        return switch (stored.layer()) {
            case SEMANTIC -> "fact";
            case PROCEDURAL -> "procedure";
            case WORKING -> "goal";
            case EPISODIC ->
                Texts.oneLine(entry.get(Entry.SPEAKER).orElse("someone"), 40)
                        + (entry.isByAssistant() && Wording.of(entry.text()).reportsFinding() ? " found" : " said");
        };
    }
}
