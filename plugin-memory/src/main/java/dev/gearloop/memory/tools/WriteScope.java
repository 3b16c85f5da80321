package dev.gearloop.memory.tools;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Where an entry can be written. */
enum WriteScope {
    @JsonProperty("workspace")
    WORKSPACE,
    @JsonProperty("global")
    GLOBAL
}
