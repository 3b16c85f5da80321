package dev.gearloop.host;

/**
 * An adapter to a framework has refused a request, because it cannot tell whose it is, or the conversation is not theirs.
 *
 * @since 0.2.0
 */
public final class RefusedRequestException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public RefusedRequestException(String message) {
        super(message);
    }
}
