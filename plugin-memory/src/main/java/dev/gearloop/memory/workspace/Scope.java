package dev.gearloop.memory.workspace;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Where to write, or how far to read. */
public enum Scope {
    @JsonProperty("workspace")
    WORKSPACE,
    @JsonProperty("global")
    GLOBAL,
    @JsonProperty("all")
    ALL
}
