package dev.gearloop.api;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A failure that a tool expects. The caller gets the code and the message as they are, so say what happened and what to do
 * next. Any other exception counts as a fault in the plugin, and its trace goes to the plugin's log.
 */
public class ToolException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String code;

    /** Creates a failure whose code is a stable name in snake case, such as {@code not_found}. */
    public ToolException(String code, String message) {
        this(code, message, null);
    }

    public ToolException(String code, String message, @Nullable Throwable cause) {
        super(requireNonNull(message, "message"), cause);
        this.code = requireNonNull(code, "code");
    }

    public String code() {
        return code;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
