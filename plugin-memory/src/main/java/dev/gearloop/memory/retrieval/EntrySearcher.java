package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;

/** The entries at one moment. It is valid only inside {@link EntryRetriever#read}. */
public interface EntrySearcher {
    /** Returns the entries that answer a query best, the best first. Of a long message it returns the best piece. */
    List<Hit> search(EntryQuery query, EntryFilter filter) throws IOException;

    /**
     * Returns the entries that are nearest to a query by their own words or by meaning, in no order and however far.
     * Facts, the assistant's words and other episodes each have the query's limit.
     */
    List<Hit> candidates(EntryQuery query, EntryFilter filter) throws IOException;

    /** Returns the best matches of a query's exact words, in no order. It is quick if the filter selects few entries. */
    List<Hit> matches(EntryQuery query, EntryFilter filter) throws IOException;

    /** Returns the cosine of two entries, if both are embedded. It asks no model. */
    OptionalDouble closeness(Entry one, Entry other) throws IOException;

    /** Returns a cosine that is above 0 for small talk and mostly below for work, if the entry is embedded. It asks no model. */
    OptionalDouble closenessToSmallTalk(Entry entry) throws IOException;

    /** Returns the entries that are nearest in meaning to an entry; none if it is not embedded. It asks no model. */
    List<StoredEntry> nearest(Entry entry, EntryFilter filter, int limit) throws IOException;

    /** Returns some entries that the present model has not embedded, the last written first. */
    List<StoredEntry> unembedded(EntryFilter filter, Predicate<StoredEntry> wanted, int limit) throws IOException;

    int countUnembedded(EntryFilter filter) throws IOException;

    /** Returns the entries that say much the same as the query's text, the closest first. */
    List<StoredEntry> similar(EntryQuery query, EntryFilter filter) throws IOException;

    /** Returns the newest entries. Of two with one time, the one written last comes first. */
    List<StoredEntry> newest(EntryFilter filter, int limit) throws IOException;

    /** As {@link #newest}, but of a long message it returns only the first piece. */
    List<StoredEntry> newestMessages(EntryFilter filter, int limit) throws IOException;

    /** Returns what a new session is likeliest to need: rules and decisions, then corrections, the newest, and imports. */
    List<StoredEntry> mostUseful(EntryFilter filter, int limit) throws IOException;

    List<StoredEntry> list(EntryFilter filter) throws IOException;

    int count(EntryFilter filter) throws IOException;

    boolean exists(EntryFilter filter) throws IOException;

    /** Returns whether an entry is superseded or forgotten. */
    boolean isHidden(String id);

    /** See {@link Corrections#conflicts}. */
    Set<Set<String>> conflicts();

    List<EntryLocation> locations();

    /** Returns the values that entries have, or lately had, under a key that has few. */
    Set<String> values(EntryFilter.Key key) throws IOException;

    /** Returns what could not be read in some partitions, a line for each location. */
    List<String> problems(Predicate<Partition> wanted);

    TextAnalyzer analyzer();
}
