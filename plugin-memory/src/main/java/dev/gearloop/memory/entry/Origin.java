package dev.gearloop.memory.entry;

import java.util.Locale;

/** What wrote an entry. */
public enum Origin {
    TOOL,
    CAPTURE,
    CONSOLIDATION,
    IMPORT,
    /** A person typed it into a memory file. */
    HAND;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
