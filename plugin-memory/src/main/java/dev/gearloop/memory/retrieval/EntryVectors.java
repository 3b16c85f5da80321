package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.Entry;
import java.io.IOException;
import java.util.List;

/** The entries' vectors on this machine, apart for each model. They are derived data. Thread-safe. */
public interface EntryVectors {
    /** Makes vectors from texts. */
    interface Encoder {
        List<float[]> encode(List<String> texts) throws IOException;
    }

    /** Adds to one model's vectors. */
    interface Writer {
        /**
         * Embeds those of some entries that no process has embedded meanwhile. Returns false, and embeds nothing, if
         * vectors were removed since this writer was made: the entries may have been erased.
         */
        boolean add(List<Entry> entries) throws IOException;
    }

    /** Call it before reading the entries that are to be added. */
    Writer writer(String model, Encoder encoder) throws IOException;

    /** Removes the vectors that no entry has now, and any that are damaged. Returns how many. */
    int removeUnused() throws IOException;

    /** Removes the vectors of all other models. */
    void keepOnly(String model) throws IOException;
}
