package dev.gearloop.core.history;

import java.time.Instant;

/** A process. The start time tells it from a later one with the same id. */
public record Owner(long pid, long startedAt) {
    public static final Owner SELF = of(ProcessHandle.current());
    // The start time is derived from the boot time, which moves when the clock is corrected.
    private static final long TOLERANCE_MILLIS = 10_000;

    private static Owner of(ProcessHandle process) {
        return new Owner(
                process.pid(),
                process.info().startInstant().map(Instant::toEpochMilli).orElse(0L));
    }

    public boolean runsElsewhere() {
        return pid != SELF.pid
                && ProcessHandle.of(pid)
                        .filter(process -> Math.abs(of(process).startedAt - startedAt) < TOLERANCE_MILLIS)
                        .isPresent();
    }
}
