package dev.gearloop.memory.entry;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;

/** The kinds of memory. */
public enum Layer {
    @JsonProperty("semantic")
    SEMANTIC("Facts"),
    @JsonProperty("procedural")
    PROCEDURAL("Procedures"),
    @JsonProperty("episodic")
    EPISODIC("What was said"),
    @JsonProperty("working")
    WORKING("Working memory");

    private final String title;

    Layer(String title) {
        this.title = title;
    }

    public static Layer of(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return title;
    }

    public boolean isCurated() {
        return this == SEMANTIC || this == PROCEDURAL;
    }
}
