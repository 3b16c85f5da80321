package dev.gearloop.core.program;

/** The command line, or a line in the chat, is wrong. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }
}
