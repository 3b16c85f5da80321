package dev.gearloop.memory;

import dev.gearloop.api.Erasure;
import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Panel;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.TurnEnd;
import dev.gearloop.memory.capture.LiveCapture;
import dev.gearloop.memory.embed.QueryEmbedder;
import dev.gearloop.memory.erase.Eraser;
import dev.gearloop.memory.panel.PanelTool;
import dev.gearloop.memory.recall.Recall;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.status.Health;
import dev.gearloop.memory.sync.DebouncedCommitter;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.Failures;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Connects memory's use cases to the host's hooks. */
final class MemoryPlugin implements Plugin {

    private volatile boolean hasServedStep;

    private final List<Tool<?, ?>> tools;
    private final Workspaces workspaces;
    private final Recall recall;
    private final LiveCapture capture;
    private final Maintenance maintenance;
    private final Health health;
    private final Eraser eraser;
    private final EntryRetriever retriever;
    private final QueryEmbedder queries;
    private final DebouncedCommitter committer;
    private final Optional<BoundedWait> storeWait;

    MemoryPlugin(
            List<Tool<?, ?>> tools,
            Workspaces workspaces,
            Recall recall,
            LiveCapture capture,
            Maintenance maintenance,
            Health health,
            Eraser eraser,
            EntryRetriever retriever,
            QueryEmbedder queries,
            DebouncedCommitter committer,
            Optional<BoundedWait> storeWait) {
        this.storeWait = storeWait;
        this.queries = queries;
        this.tools = tools;
        this.workspaces = workspaces;
        this.recall = recall;
        this.capture = capture;
        this.maintenance = maintenance;
        this.health = health;
        this.eraser = eraser;
        this.retriever = retriever;
        this.committer = committer;
    }

    @Override
    public List<Tool<?, ?>> tools() {
        return tools;
    }

    @Override
    public List<Panel> panels() {
        return List.of(new Panel("Memory", PanelTool.NAME));
    }

    @Override
    public Retention retention(Provenance provenance) {
        try {
            return workspaces.retention(provenance);
        } catch (IOException | UncheckedIOException e) {
            throw failure("Nothing is kept, because the rules cannot be asked", e);
        }
    }

    @Override
    public StepResult onStep(Step step) {
        hasServedStep = true;
        try {
            return recall.onStep(step);
        } catch (IOException | UncheckedIOException e) {
            throw failure("Nothing is recalled", e);
        }
    }

    @Override
    public void onTurnEnd(TurnEnd end) {
        try {
            Optional<IoSupplier<Boolean>> held = capture.hold(end);
            if (held.isPresent() && storeWait.isPresent()) {
                storeWait.get().run(() -> store(held.get()));
            } else if (held.isPresent()) {
                store(held.get());
            }
        } catch (IOException | UncheckedIOException e) {
            throw failure("The turn is not remembered yet", e);
        }
    }

    @Override
    public void onIdleTick(IdleTick tick) {
        if (hasServedStep) {
            queries.warmUp();
        }
        maintenance.run(tick);
    }

    @Override
    public void onHealthCheck(HealthCheck check) {
        try {
            health.reportTo(check, workspaces.ofEarlier(Provenance.of(Path.of(""))));
        } catch (IOException | UncheckedIOException e) {
            throw failure("Memory cannot be checked", e);
        }
    }

    @Override
    public void onErase(Erasure erasure) {
        try {
            eraser.erase(erasure);
        } catch (IOException | UncheckedIOException e) {
            throw failure("The workspace is not erased", e);
        }
    }

    @Override
    public void close() {
        storeWait.ifPresent(BoundedWait::close);
        try (retriever;
                queries) {
            committer.close();
        } catch (IOException | UncheckedIOException e) {
            throw failure("Memory is saved, but not yet committed", e);
        }
    }

    private boolean store(IoSupplier<Boolean> heldTurn) throws IOException {
        boolean captured = heldTurn.get();
        // Indexed now, while nobody waits, rather than in the next step. A hook's process exits before it has one.
        if (captured && hasServedStep) {
            retriever.refresh();
        }
        return captured;
    }

    private static ToolException failure(String consequence, Exception cause) {
        return new ToolException("store_error", consequence + ": " + Failures.explain(cause), cause);
    }
}
