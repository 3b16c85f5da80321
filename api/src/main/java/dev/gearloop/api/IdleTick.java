package dev.gearloop.api;

/** A chance to do background work. */
public interface IdleTick {
    /** Returns whether the work should stop, because time is up or the host is closing. The thread is interrupted too. */
    boolean isCancelled();
}
