package dev.gearloop.core.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;

/** A request that brought no reply. */
public final class ModelFailure extends IOException {
    private static final long serialVersionUID = 1;

    /** What is known about the request. */
    public enum Kind {
        /** It never left this machine. */
        NOT_SENT,
        /** It left, and nothing says whether it arrived. */
        UNCERTAIN,
        /** The provider turned it away for now: a rate limit or a server error. */
        BUSY,
        /** The provider turned it away, and would again. */
        REFUSED
    }

    private final Kind kind;

    public ModelFailure(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
