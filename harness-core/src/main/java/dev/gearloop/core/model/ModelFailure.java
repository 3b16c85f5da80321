package dev.gearloop.core.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request that brought no whole reply. */
public final class ModelFailure extends IOException {
    private static final long serialVersionUID = 1;

    /** What is known about the request. */
    public enum Kind {
        /** It never left this machine. */
        NOT_SENT,
        /** It left, and nothing says whether it arrived. */
        UNCERTAIN,
        /** The provider has a fault that may pass. */
        BUSY,
        /** The provider asks for fewer requests, or is overloaded. */
        RATE_LIMITED,
        /** The request is too long for the model. */
        CONTEXT_FULL,
        /** The model ended without a whole answer: it was cut off, it refused, or it was filtered. */
        UNFINISHED,
        /** The provider turned it away, and would again. */
        REFUSED
    }

    private final Kind kind;
    private final @Nullable Duration retryAfter;

    public ModelFailure(Kind kind, String message) {
        this(kind, message, Optional.empty());
    }

    public ModelFailure(Kind kind, String message, Optional<Duration> retryAfter) {
        super(message);
        this.kind = kind;
        this.retryAfter = retryAfter.orElse(null);
    }

    /** Returns how long the provider asks to be left alone. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
