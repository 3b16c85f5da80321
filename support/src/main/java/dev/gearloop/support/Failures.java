package dev.gearloop.support;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Puts failures into words for a user. */
public final class Failures {
    private Failures() {}

    /** Says what went wrong. The JDK's file exceptions often give only a path. */
    public static String explain(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof AccessDeniedException) {
            return cause.getMessage() + ": permission denied";
        }
        return cause instanceof NoSuchFileException
                ? cause.getMessage() + " does not exist"
                : requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
