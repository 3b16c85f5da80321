package dev.gearloop.memory.workspace;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Where an entry can be written. */
public enum WriteScope {
    @JsonProperty("workspace")
    WORKSPACE,
    @JsonProperty("global")
    GLOBAL
}
