package dev.gearloop.api;

/** A chance to do background work. */
public interface IdleTick {
    /** Returns whether the work should stop, because time is up or the host is closing. The thread is interrupted too. */
    boolean isCancelled();

    /**
     * Asks for another tick as soon as this one has reached every plugin. Do long work in slices of some seconds, so
     * that it holds up neither a reload nor the others' idle work. Ask only after a slice that made progress.
     *
     * @since 0.2.0
     */
    default void requestAnother() {}
}
