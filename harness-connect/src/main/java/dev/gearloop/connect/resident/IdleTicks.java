package dev.gearloop.connect.resident;

import dev.gearloop.connect.hook.HookHandler;
import dev.gearloop.host.Host;
import dev.gearloop.support.Threads;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.ExecutorService;

/** Runs the plugins' idle work between hooks, and knows when the host is no longer needed. Thread-safe. */
final class IdleTicks {
    // Late enough to leave the processor to a session's first prompt.
    private static final Duration FIRST_AFTER = Duration.ofSeconds(3);
    private static final Duration INTERVAL = Duration.ofSeconds(60);

    private final ExecutorService thread = Threads.queue("gearloop-tick");
    private long lastHook = System.nanoTime();
    private OptionalLong due = OptionalLong.empty();
    private boolean owed;
    private boolean running;

    /** Nothing ticks before the first hook is accepted, because until then the settings may be nobody's. */
    synchronized void afterHook(HookHandler.IdleWork wanted) {
        lastHook = System.nanoTime();
        owed |= wanted != HookHandler.IdleWork.NONE;
        if (wanted == HookHandler.IdleWork.NOW) {
            due = OptionalLong.of(lastHook);
        } else if (due.isEmpty()) {
            due = OptionalLong.of(lastHook + FIRST_AFTER.toNanos());
        }
    }

    /** Starts a tick if one is due. Returns true once the host has been idle for that long, and owes no tick. */
    synchronized boolean advance(Host host, Duration idleLimit) {
        long now = System.nanoTime();
        boolean idle = now - lastHook > idleLimit.toNanos();
        if (!running && due.isPresent() && (idle ? owed : now - due.getAsLong() >= 0)) {
            running = true;
            owed = false;
            due = OptionalLong.of(now + INTERVAL.toNanos());
            thread.execute(() -> tick(host));
        }
        return idle && !running;
    }

    private void tick(Host host) {
        try {
            host.tick();
        } finally {
            synchronized (this) {
                running = false;
            }
        }
    }
}
