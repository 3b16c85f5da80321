package dev.gearloop.memory.store;

import java.io.IOException;

/** The whole store cannot be used now. Nothing may be concluded about its entries, and the index is not at fault. */
public final class StoreUnavailableException extends IOException {
    private static final long serialVersionUID = 1L;

    public StoreUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
