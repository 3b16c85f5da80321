package dev.gearloop.memory.browse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.retrieval.EntryFilter;

/** The kinds of entry that a person can ask for. */
public enum Kind {
    @JsonProperty("facts")
    FACTS("Facts", EntryFilter.layer(Layer.SEMANTIC)),
    @JsonProperty("procedures")
    PROCEDURES("Procedures", EntryFilter.layer(Layer.PROCEDURAL)),
    @JsonProperty("conversations")
    CONVERSATIONS("Conversations", EntryFilter.layer(Layer.EPISODIC)),
    @JsonProperty("goals")
    GOALS("Goals", EntryFilter.layer(Layer.WORKING)),
    @JsonProperty("pinned")
    PINNED("Pinned", EntryFilter.Flag.PINNED),
    @JsonProperty("forgotten")
    FORGOTTEN("Forgotten", EntryFilter.Flag.FORGOTTEN);

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // Filters are values.
    private final EntryFilter filter;

    Kind(String label, EntryFilter filter) {
        this.label = label;
        this.filter = filter;
    }

    public String label() {
        return label;
    }

    EntryFilter filter() {
        return filter;
    }
}
