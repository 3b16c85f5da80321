package dev.gearloop.memory.entry;

import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One thing remembered. Attributes that this version does not know are kept. */
public record Entry(String id, Instant at, String text, Map<String, String> attributes) {
    public static final int MAX_LENGTH = 8_000;

    /** The most that a note's name and headings take of an entry. */
    public static final int MAX_LABEL_LENGTH = 500;

    private static final int MESSAGE_ID_LENGTH = 160;

    public static final Pattern ID = Pattern.compile("[\\w.-]{1,100}");

    /** The label of its {@link Origin}. */
    public static final String ORIGIN = "origin";

    public static final String SPEAKER = "by";
    public static final String SESSION = "session";
    /** The program in which it was said or remembered. */
    public static final String HARNESS = "harness";
    /** The id that it had where it was imported from, or the path of its note. */
    public static final String SOURCE = "source";

    public static final String SUPERSEDES = "supersedes";
    /** The episodes that it was learnt from. */
    public static final String FROM = "from";

    public static final String PINNED = "pinned";
    public static final String FORGOTTEN = "forgotten";
    /** The entry of which it is another machine's edit. */
    public static final String CONFLICT = "conflict";
    /** Marks the moment at which working memory was cleared. */
    public static final String CLEARS = "clears";

    /** Marks a prompt that was mostly pasted. */
    public static final String PASTE = "paste";

    /** For a line of a note: an id that the note keeps when it is renamed. */
    public static final String NOTE = "note";
    /** For a line of a note: the fingerprint of its text, without the note's name and headings. */
    public static final String BODY = "body";
    /** When its note was saved, if the note gives it another date. */
    public static final String EDITED = "edited";
    /** Equals {@link #FORGOTTEN} if the entry is hidden only because its line has left the note. */
    public static final String RETIRED = "retired";

    /** Parts the name and the headings of a note's line from its body. */
    public static final String AFTER_LABEL = ": ";

    public Entry {
        at = at.truncatedTo(ChronoUnit.MILLIS);
        attributes = Map.copyOf(attributes);
    }

    public static Entry of(String id, Instant at, String text, Origin origin) {
        return new Entry(id, at, text, Map.of(ORIGIN, origin.label()));
    }

    /** Returns a session's id as entries hold it. A harness chooses the id, so it may be long or hold a secret. */
    public static String sessionTag(String sessionId) {
        return Texts.shorten(Redaction.of(sessionId).text(), 200);
    }

    public Optional<String> get(String attribute) {
        return Optional.ofNullable(attributes.get(attribute));
    }

    public boolean has(String attribute) {
        return attributes.containsKey(attribute);
    }

    public List<String> ids(String attribute) {
        return get(attribute).map(ids -> List.of(ids.split(","))).orElse(List.of());
    }

    /** Sets an attribute, or with no value removes it. */
    public Entry with(String attribute, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(attributes);
        changed.compute(attribute, (key, old) -> value == null || value.isEmpty() ? null : value);
        return new Entry(id, at, text, changed);
    }

    public Entry without(String attribute) {
        return with(attribute, "");
    }

    public Entry withPinned(boolean pinned) {
        return pinned ? with(PINNED, "true") : without(PINNED);
    }

    public Entry inSession(String sessionId) {
        return with(SESSION, sessionTag(sessionId));
    }

    public Entry withIdAndText(String newId, String newText) {
        return new Entry(newId, at, newText, attributes);
    }

    public boolean isByUser() {
        return get(SPEAKER)
                .filter(name -> name.equalsIgnoreCase("user") || name.equalsIgnoreCase("human"))
                .isPresent();
    }

    public boolean isByAssistant() {
        return get(SPEAKER).filter("assistant"::equalsIgnoreCase).isPresent();
    }

    /** Returns the text that stands for its meaning. A speaker's name is part of that, and a role is not. */
    public String embeddedText() {
        return isByUser() || isByAssistant() ? text : spoken();
    }

    public boolean hasOrigin(Origin origin) {
        return origin.label().equals(attributes.get(ORIGIN));
    }

    public LocalDate day(ZoneId zone) {
        return LocalDate.ofInstant(at, zone);
    }

    /** Returns the text without the name and the headings of its note. */
    public String body() {
        return get(BODY).flatMap(fingerprint -> ending(fingerprint::equals)).orElse(text);
    }

    /** Returns the end of the text, after any label, whose fingerprint is wanted. */
    public Optional<String> ending(Predicate<String> wanted) {
        for (int end = text.indexOf(AFTER_LABEL);
                end >= 0 && end <= MAX_LABEL_LENGTH;
                end = text.indexOf(AFTER_LABEL, end + 1)) {
            String rest = text.substring(end + AFTER_LABEL.length());
            if (wanted.test(Ids.fingerprint(rest))) {
                return Optional.of(rest);
            }
        }
        return Optional.of(text).filter(whole -> wanted.test(Ids.fingerprint(whole)));
    }

    /** Returns the text, after its speaker if it has one. */
    public String spoken() {
        return get(SPEAKER).map(speaker -> speaker + ": " + text).orElse(text);
    }

    /**
     * Returns an id that a message has both when it is captured and when it is imported from the harness's own record. Capture
     * shortens a paste and an import does not, so only the beginning counts.
     */
    public String messageId() {
        return Ids.derived(
                "message",
                get(SESSION).orElse(""),
                String.valueOf(isByUser()),
                Ids.fingerprint(Texts.shorten(text.strip(), MESSAGE_ID_LENGTH)));
    }
}
