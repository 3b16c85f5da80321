package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.SourceNames;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;

/** Selects entries by what they are, not by their words. */
public sealed interface EntryFilter {

    /** What an entry can be looked up by. */
    enum Key {
        ID,
        PARTITION,
        LAYER,
        FINGERPRINT,
        SESSION,
        SUPERSEDES,
        FROM,
        NOTE_FILE,
        /** The id of its {@link dev.gearloop.memory.entry.EntrySource}. */
        SOURCE
    }

    /** Something that is true of some entries. */
    enum Flag implements EntryFilter {
        /** It is a fact or a procedure. */
        CURATED,
        PINNED,
        /** Its workspace never leaves this machine. */
        LOCAL,
        FORGOTTEN,
        /** The user said it in a captured turn. */
        ACTIVITY,
        /** It is a message of a captured turn. */
        CAPTURED,
        /** The assistant said it. */
        ASSISTANT,
        /** It is an episode that only asks or orders. See {@link Wording}. */
        ASKS,
        /** It is worded as a change of something earlier. */
        CHANGE,
        /** It is a fact, or the user's own words, and worded as a rule, a preference or a decision. */
        RULE
    }

    record Has(Key key, String value) implements EntryFilter {}

    /** Selects by an entry's own time, with both ends included. */
    record Between(Instant since, Instant until) implements EntryFilter {}

    /** Selects episodes by the day on which they were stored, which for an import is later than their own time. */
    record WrittenBefore(LocalDate day) implements EntryFilter {}

    /** Selects the entries that are superseded or forgotten. */
    record Hidden() implements EntryFilter {}

    record All(List<EntryFilter> parts) implements EntryFilter {}

    record Any(List<EntryFilter> parts) implements EntryFilter {}

    record Except(EntryFilter wanted, EntryFilter unwanted) implements EntryFilter {}

    static EntryFilter everything() {
        return new All(List.of());
    }

    static EntryFilter nothing() {
        return new Any(List.of());
    }

    /** Selects the copies of an entry. Two machines that import one source each write a copy. */
    static EntryFilter id(String id) {
        return new Has(Key.ID, id);
    }

    /** Selects workspaces by key, whether they are synced or local. */
    static EntryFilter partitions(Collection<String> keys) {
        return new Any(keys.stream()
                .<EntryFilter>map(key -> new Has(Key.PARTITION, key))
                .toList());
    }

    static EntryFilter partition(Partition partition) {
        return new Has(Key.PARTITION, partition.key());
    }

    static EntryFilter layer(Layer layer) {
        return new Has(Key.LAYER, layer.name());
    }

    /** Selects the entries that say a text, up to case and spacing. Of episodes it finds only those that a tool wrote or that are forgotten. */
    static EntryFilter sameText(String text) {
        return new Has(Key.FINGERPRINT, Ids.fingerprint(text));
    }

    static EntryFilter session(String sessionId) {
        return new Has(Key.SESSION, Entry.sessionTag(sessionId));
    }

    static EntryFilter superseding(String id) {
        return new Has(Key.SUPERSEDES, id);
    }

    /** Selects the facts and procedures that were imported from files of one name, in whichever folder. */
    static EntryFilter importedFrom(String path) {
        return new Has(Key.NOTE_FILE, SourceNames.fileName(path));
    }

    static EntryFilter learntFrom(String episodeId) {
        return new Has(Key.FROM, episodeId);
    }

    /** Selects the entries of this time or later. */
    static EntryFilter since(Instant first) {
        return new Between(first, Instant.ofEpochMilli(Long.MAX_VALUE));
    }

    default EntryFilter and(EntryFilter other) {
        return new All(List.of(this, other));
    }

    default EntryFilter or(EntryFilter other) {
        return new Any(List.of(this, other));
    }

    default EntryFilter except(EntryFilter unwanted) {
        return new Except(this, unwanted);
    }

    /** Leaves out what is superseded or forgotten. */
    default EntryFilter current() {
        return except(new Hidden());
    }
}
