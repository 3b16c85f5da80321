package dev.gearloop.support;

import java.time.Instant;
import java.util.Optional;

/** A process. The start time tells it from a later one with the same id. */
public record ProcessIdentity(long pid, long startedAt) {
    public static final ProcessIdentity SELF = of(ProcessHandle.current());
    // The start time is derived from the boot time, which moves when the clock is corrected.
    private static final long TOLERANCE_MILLIS = 10_000;

    public static ProcessIdentity of(ProcessHandle process) {
        return new ProcessIdentity(
                process.pid(),
                process.info().startInstant().map(Instant::toEpochMilli).orElse(0L));
    }

    public boolean runsElsewhere() {
        return elsewhere().isPresent();
    }

    /** Returns the process, if it runs and is not this one. */
    public Optional<ProcessHandle> elsewhere() {
        return ProcessHandle.of(pid)
                .filter(process -> pid != SELF.pid && Math.abs(of(process).startedAt - startedAt) < TOLERANCE_MILLIS);
    }
}
