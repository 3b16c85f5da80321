package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.store.EntryStore;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Searches the entries as the store holds them now, whichever process wrote them. Thread-safe. */
public interface EntryRetriever extends Closeable {
    /** Work on a searcher. It runs again if the index turns out to be damaged, so it must change nothing. */
    interface Reader<T> {
        T read(EntrySearcher searcher) throws IOException;
    }

    /**
     * What is known already about a text.
     *
     * @param same the entries with that text, up to case and spacing
     * @param similar the entries that say much the same
     */
    record Matches(List<StoredEntry> same, List<StoredEntry> similar) {}

    <T> T read(Reader<T> reader) throws IOException;

    /** Reads the entries as the last {@link #read} saw them. An import does so between its own writes. */
    <T> T readWithoutRefresh(Reader<T> reader) throws IOException;

    /** Compares a text with the entries before it is written. In a run of writes it is much cheaper than {@link #read}. */
    Matches match(String text, EntryFilter filter, int maxSimilar) throws IOException;

    /** Does the slow part of a first read, so that a caller need not do it under a lock. */
    void open() throws IOException;

    /** Takes in what has changed in the store, as each {@link #read} does first. */
    void refresh() throws IOException;

    /** Reports this process's own write, which spares reading it back. */
    void appended(List<EntryStore.Appended> appends) throws IOException;

    /** Saves what this process has indexed, so that others need not repeat it. Returns whether there was anything. */
    boolean persist() throws IOException;

    /** Checks the saved index, builds it again if it is damaged, and returns the number of entries in it. */
    int verify() throws IOException;

    /** Rewrites the parts of the saved index that still hold the text of entries that were removed. */
    void purge() throws IOException;

    EntryVectors vectors();

    TextAnalyzer analyzer();
}
