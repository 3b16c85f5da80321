package dev.gearloop.web;

/** A request that is answered with an error status. */
final class HttpError extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    HttpError(int status, String message) {
        super(message);
        this.status = status;
    }
}
