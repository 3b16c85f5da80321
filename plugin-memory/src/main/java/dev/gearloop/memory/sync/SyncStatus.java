package dev.gearloop.memory.sync;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says how syncing with the present remote goes. It reads the log of passes, and never touches git or the network. */
public final class SyncStatus {
    /** The name under which syncs are logged. */
    public static final String PASS = "sync";

    public static final String NOT_YET = "not yet synced";
    public static final String BY_DATABASE = "none, because replicas share the database";

    private static final Duration DAY = Duration.ofDays(1);

    /** Which remote the logged syncs were with, as a digest, since a URL can hold a login. */
    record Attempt(String remote) {}

    private final PluginContext context;
    private final PassLog passes;
    private final MemorySettings settings;
    private final @Nullable String url;

    public SyncStatus(PluginContext context, PassLog passes, MemorySettings settings) {
        this.context = context;
        this.passes = passes;
        this.settings = settings;
        url = context.database().isPresent() ? null : settings.remote();
    }

    /** Returns a sentence for the briefing, once syncs have failed for a day. */
    public Optional<String> warning() throws IOException {
        return lastRun()
                .map(PassLog.Run::failingSince)
                .filter(since -> hasPassed(DAY, since))
                .map(since -> "Memory sync has been failing since " + LocalDate.ofInstant(since, ZoneOffset.UTC)
                        + "; memory_status says why.");
    }

    /** Sums up the latest sync in a few words. */
    public String summary() throws IOException {
        if (url == null) {
            return context.database().isPresent() ? BY_DATABASE : "no remote";
        }
        return lastRun()
                .map(run -> run.failingSince() == null
                        ? "synced at "
                                + Dates.toMinute(run.at(), context.clock().getZone())
                        : "failing since "
                                + Dates.toMinute(
                                        run.failingSince(), context.clock().getZone()))
                .orElse(NOT_YET);
    }

    /** Returns the present remote's address without its login, if one is set. */
    public Optional<String> remote() {
        try {
            return Optional.ofNullable(url)
                    .map(typed -> RemoteAddress.parse(typed).toString());
        } catch (ToolException unusable) {
            return Optional.of("an address that is not valid");
        }
    }

    public boolean isFailing() throws IOException {
        return lastRun().map(PassLog.Run::failingSince).isPresent();
    }

    /** Returns why the remote may lack what this machine has, if it may. */
    public Optional<String> problem() throws IOException {
        if (url == null) {
            return Optional.empty();
        }
        Optional<PassLog.Run> last = lastRun();
        if (last.isEmpty()) {
            return Optional.of(
                    "Memory has not yet synced with the remote that memory.remote names now; memory_sync tries it");
        }
        PassLog.Run run = last.get();
        if (run.failingSince() != null) {
            return Optional.of("The sync pass has failed since "
                    + Dates.toMinute(run.failingSince(), context.clock().getZone()) + ": " + run.detail());
        }
        boolean overdue = hasPassed(DAY.plusMinutes(settings.syncMinutes()), run.at());
        return overdue
                ? Optional.of("Memory has not synced since "
                        + Dates.toMinute(run.at(), context.clock().getZone())
                        + ". It syncs only while Gearloop runs; memory_sync does it now")
                : Optional.empty();
    }

    /** Records which remote is about to be tried, and drops the outcome of any other. */
    void recordAttempt() throws IOException {
        if (!attempt().read().equals(present())) {
            passes.clear(PASS);
            attempt().update(known -> present());
        }
    }

    private Optional<PassLog.Run> lastRun() throws IOException {
        boolean isPresentRemote = url != null && attempt().read().equals(present());
        return isPresentRemote ? Optional.ofNullable(passes.latest().get(PASS)) : Optional.empty();
    }

    private boolean hasPassed(Duration time, Instant since) {
        return !context.clock().instant().isBefore(since.plus(time));
    }

    private Attempt present() {
        return new Attempt(url == null ? "" : Ids.derived(url));
    }

    private JsonStateFile<Attempt> attempt() {
        return StateFiles.of(context, "last-remote", Attempt.class, new Attempt(""));
    }
}
