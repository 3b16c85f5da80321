package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The entries at one moment. It is valid only inside {@link EntryRetriever#read}. */
public interface EntrySearcher {
    /** Returns the entries that answer a query best, the best first, and one copy of each. */
    List<Hit> search(EntryQuery query, EntryFilter filter) throws IOException;

    /** Returns the entries that say much the same as the query's text, the closest first. */
    List<StoredEntry> similar(EntryQuery query, EntryFilter filter) throws IOException;

    /** Returns the newest entries. Of two with one time, the one written last comes first. */
    List<StoredEntry> newest(EntryFilter filter, int limit) throws IOException;

    /** Returns what a new session is likeliest to need: the newest, with corrections moved ahead and imports back. */
    List<StoredEntry> mostUseful(EntryFilter filter, int limit) throws IOException;

    List<StoredEntry> list(EntryFilter filter) throws IOException;

    int count(EntryFilter filter) throws IOException;

    boolean exists(EntryFilter filter) throws IOException;

    /** Returns whether an entry is superseded or forgotten. */
    boolean isHidden(String id);

    /** See {@link Corrections#conflicts}. */
    Set<Set<String>> conflicts();

    List<EntryLocation> locations();

    /** Returns what could not be read in some partitions, a line for each location. */
    List<String> problems(Predicate<Partition> wanted);

    TextAnalyzer analyzer();
}
