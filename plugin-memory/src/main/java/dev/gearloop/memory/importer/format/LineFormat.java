package dev.gearloop.memory.importer.format;

import java.util.List;

/** A format that has one JSON object to a line. To add one, implement this and list it in {@link LineFormats}. */
interface LineFormat {
    /** Returns whether a line looks like this format, for an import that names none. */
    boolean recognises(JsonLine line);

    /**
     * Returns what a line holds, which may be nothing.
     *
     * @throws IllegalArgumentException with the cause, if the line is unusable
     */
    List<ImportItem> read(JsonLine line);
}
