package dev.gearloop.core.view;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What an active turn is doing. */
public enum Phase {
    @JsonProperty("preparing")
    PREPARING,
    @JsonProperty("working")
    WORKING,
    @JsonProperty("compacting")
    COMPACTING,
    @JsonProperty("retrying")
    RETRYING,
    /** The reply is final, but background work still owns the turn and may continue it. */
    @JsonProperty("background")
    BACKGROUND
}
