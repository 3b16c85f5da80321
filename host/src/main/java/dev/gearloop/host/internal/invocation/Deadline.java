package dev.gearloop.host.internal.invocation;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * When one run of plugin code must end. A run that another one started, by calling a tool, lies inside that one's: it is
 * cancelled with it, and while it waits for a person, the time of both stands still. Thread-safe.
 */
public final class Deadline {
    private final Duration limit;
    private final Optional<Deadline> outer;
    private long endsAt;
    private long pausedAt;
    private int pauses;
    private volatile boolean cancelled;

    public Deadline(Duration limit, Optional<Deadline> outer) {
        this.limit = limit;
        this.outer = outer;
        // Halved, so that "for ever" does not overflow.
        endsAt = System.nanoTime() + Math.min(Long.MAX_VALUE / 2, TimeUnit.NANOSECONDS.convert(limit));
    }

    public static Deadline after(Duration limit) {
        return new Deadline(limit, Optional.empty());
    }

    /** Returns how many runs it lies inside. */
    public int depth() {
        return outer.map(deadline -> deadline.depth() + 1).orElse(0);
    }

    public boolean isCancelled() {
        return cancelled || (outer.isPresent() && outer.get().isCancelled());
    }

    /** Runs work whose time does not count. */
    public <T> T excluding(Supplier<T> work) {
        pause();
        try {
            return outer.isPresent() ? outer.get().excluding(work) : work.get();
        } finally {
            resume();
        }
    }

    Duration limit() {
        return limit;
    }

    synchronized long nanosLeft() {
        return endsAt - (pauses > 0 ? pausedAt : System.nanoTime());
    }

    void cancel() {
        cancelled = true;
    }

    private synchronized void pause() {
        if (pauses++ == 0) {
            pausedAt = System.nanoTime();
        }
    }

    private synchronized void resume() {
        if (--pauses == 0) {
            endsAt += System.nanoTime() - pausedAt;
        }
    }
}
