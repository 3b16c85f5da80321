package dev.gearloop.memory.sync;

import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.settings.MemorySettings;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;

/** Says how the last syncs went. It reads the log of passes, and never touches git or the network. */
public final class SyncStatus {
    /** The name under which syncs are logged. */
    public static final String PASS = "sync";

    private final PassLog passes;
    private final MemorySettings settings;
    private final Clock clock;

    public SyncStatus(PassLog passes, MemorySettings settings, Clock clock) {
        this.clock = clock;
        this.passes = passes;
        this.settings = settings;
    }

    /** Returns a sentence for the briefing, once syncs have failed for a day. */
    public Optional<String> warning() throws IOException {
        if (!hasRemote()) {
            return Optional.empty();
        }
        Instant now = clock.instant();
        return Optional.ofNullable(passes.latest().get(PASS))
                .map(PassLog.Run::failingSince)
                .filter(since -> Duration.between(since, now).toDays() >= 1)
                .map(since -> "Memory sync has been failing since " + LocalDate.ofInstant(since, ZoneOffset.UTC)
                        + "; memory_status says why.");
    }

    /** Sums up the latest sync among some passes in a few words. */
    public String summary(Map<String, PassLog.Run> latest) {
        PassLog.Run run = latest.get(PASS);
        if (!hasRemote()) {
            return "no remote";
        }
        if (run == null) {
            return "not yet synced";
        }
        return run.failingSince() == null
                ? "synced at " + Dates.toMinute(run.at())
                : "failing since " + Dates.toMinute(run.failingSince());
    }

    private boolean hasRemote() {
        return settings.remote() != null;
    }
}
