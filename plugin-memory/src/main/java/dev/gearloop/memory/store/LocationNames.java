package dev.gearloop.memory.store;

import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.time.LocalDate;

/** How every store cuts entries into locations. An episode's neighbours are those of its location, so ranking depends on it. */
public final class LocationNames {
    /** A location takes entries until their Markdown has this size. That bounds the cost of reading it again. */
    public static final int FULL_BYTES = 256 * 1024;

    private LocationNames() {}

    /** Returns the start of the paths that a writer appends to today. Episodes have a location for each day and writer. */
    public static String stem(Partition partition, Layer layer, LocalDate today, IoSupplier<String> writer)
            throws IOException {
        return layer == Layer.EPISODIC
                ? partition.folder() + "/episodic/" + today.getYear() + "/" + today + "-" + writer.get()
                : partition.folder() + "/" + layer.label();
    }

    /** Parts are numbered from 1. */
    public static String path(String stem, int part) {
        return stem + (part == 1 ? "" : "-" + part) + ".md";
    }
}
