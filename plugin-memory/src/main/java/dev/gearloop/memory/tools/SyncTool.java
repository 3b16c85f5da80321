package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.sync.Deletions;
import dev.gearloop.memory.sync.Sync;
import dev.gearloop.memory.sync.SyncReport;
import dev.gearloop.memory.sync.SyncStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code memory_sync}. */
public final class SyncTool {

    private final Handlers handlers;
    private final Optional<Sync> git;
    private final PassLog passes;

    public SyncTool(Handlers handlers, Optional<Sync> git, PassLog passes) {
        this.handlers = handlers;
        this.git = git;
        this.passes = passes;
    }

    enum Choice {
        @JsonProperty("confirm")
        CONFIRM,
        @JsonProperty("restore")
        RESTORE
    }

    record Input(
            @JsonPropertyDescription("Merge with a remote whose history diverged") @Nullable
            Boolean rejoin,

            @JsonPropertyDescription("The user's answer, when a sync reports that many entries are gone") @Nullable
            Choice deletions) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_sync", Input.class, SyncReport.class)
                .description(
                        "Commits memory and syncs it with its git remote now. This also happens by itself; use it when the user changes machines.")
                .idempotent()
                .openWorld()
                .timeLimit(Duration.ofMinutes(10))
                .nonDestructive()
                .handler(handlers.reading(this::run))
                .render((input, report) -> text(report))
                .build();
    }

    private SyncReport run(Input input, Caller caller) throws IOException {
        caller.access().requireWriter();
        caller.access().requireUnconfined();
        Sync sync = git.orElseThrow(() -> new ToolException(
                "unsupported", "There is nothing to sync: memory is in the database, which all replicas share"));
        Sync.OnRewrite onRewrite =
                requireNonNullElse(input.rejoin(), false) ? Sync.OnRewrite.MERGE : Sync.OnRewrite.REFUSE;
        Deletions deletions = input.deletions() == null
                ? Deletions.HOLD
                : Deletions.valueOf(input.deletions().name());
        return passes.run(SyncStatus.PASS, () -> sync.sync(onRewrite, deletions));
    }

    private String text(SyncReport report) {
        String commit = report.committed() ? "Committed. " : "Nothing new to commit. ";
        String exchange = git.filter(Sync::hasRemote).isPresent()
                ? (report.pulled() ? "Pulled changes. " : "Nothing to pull. ")
                        + (report.pushed() ? "Pushed." : "Nothing to push.")
                : "No remote is set; set memory.remote to share memory between machines.";
        return commit + exchange + Bullets.of(report.problems());
    }
}
