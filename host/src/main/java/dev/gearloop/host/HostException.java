package dev.gearloop.host;

import static java.util.Objects.requireNonNull;

/** The host cannot do what was asked. The message is one line, fit to show a user. */
public class HostException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public HostException(String message) {
        super(message);
    }

    public HostException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
