package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.sync.Sync;
import dev.gearloop.memory.sync.SyncReport;
import dev.gearloop.memory.sync.SyncStatus;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** {@code memory_sync}. */
public final class SyncTool {

    private final Handlers handlers;
    private final Sync sync;
    private final PassLog passes;

    public SyncTool(Handlers handlers, Sync sync, PassLog passes) {
        this.handlers = handlers;
        this.sync = sync;
        this.passes = passes;
    }

    record Input(
            @JsonPropertyDescription("Merge with a remote whose history diverged") @Nullable
            Boolean rejoin) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_sync", Input.class, SyncReport.class)
                .description(
                        "Commits memory and syncs it with its git remote now. This also happens by itself; use it when the user changes machines.")
                .idempotent()
                .openWorld()
                .timeLimit(Duration.ofMinutes(10))
                .handler(handlers.reading(this::run))
                .render((input, report) -> text(report))
                .build();
    }

    private SyncReport run(Input input, Caller caller) throws IOException {
        caller.access().requireWriter();
        caller.access().requireUnconfined();
        return passes.run(SyncStatus.PASS, requireNonNullElse(input.rejoin(), false) ? sync::rejoin : sync::sync);
    }

    private String text(SyncReport report) {
        String commit = report.committed() ? "Committed. " : "Nothing new to commit. ";
        String exchange = sync.hasRemote()
                ? (report.pulled() ? "Pulled changes. " : "Nothing to pull. ")
                        + (report.pushed() ? "Pushed." : "Nothing to push.")
                : "No remote is set; set memory.remote to share memory between machines.";
        return commit + exchange + Bullets.of(report.problems());
    }
}
