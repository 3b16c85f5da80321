package dev.gearloop.api;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** The rhythm of some periodic work, shared by all processes that use one home or one database. */
public interface Cadence {
    /** Returns whether the work is due, and if so records that it runs now. Of several callers at once, one wins. */
    boolean claim() throws IOException;

    /** Returns when the work was last claimed. */
    Optional<Instant> lastClaimed() throws IOException;
}
