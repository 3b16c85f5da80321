package dev.gearloop.core.history;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How far a prompt got on its way to the model. */
public enum Delivery {
    @JsonProperty("pending")
    PENDING,
    @JsonProperty("dispatched")
    DISPATCHED,
    @JsonProperty("sent")
    SENT,
    @JsonProperty("not-sent")
    NOT_SENT,
    @JsonProperty("uncertain")
    UNCERTAIN,
    @JsonProperty("refused")
    REFUSED;

    /** Returns what it comes to if nothing more happens. */
    public Delivery abandoned() {
        return switch (this) {
            case PENDING -> NOT_SENT;
            case DISPATCHED -> UNCERTAIN;
            default -> this;
        };
    }

    /** Returns whether the prompt is kept from later requests, which would otherwise send it again unasked. */
    public boolean isWithheld() {
        return this == NOT_SENT || this == UNCERTAIN || this == REFUSED;
    }
}
