package dev.gearloop.memory;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Panel;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.TurnEnd;
import dev.gearloop.memory.capture.Backfill;
import dev.gearloop.memory.capture.Capture;
import dev.gearloop.memory.index.LuceneRetriever;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.recall.Recall;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.sync.DebouncedCommitter;
import dev.gearloop.memory.tools.EntryTools;
import dev.gearloop.memory.tools.Handlers;
import dev.gearloop.memory.tools.MapTool;
import dev.gearloop.memory.tools.QueueTools;
import dev.gearloop.memory.tools.RememberTool;
import dev.gearloop.memory.tools.SearchTool;
import dev.gearloop.memory.tools.StatusTool;
import dev.gearloop.memory.tools.TransferTools;
import dev.gearloop.memory.tools.WorkingTool;
import dev.gearloop.memory.tools.WorkspaceTool;
import dev.gearloop.support.Failures;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Wires memory to the host's hooks. */
final class MemoryPlugin implements Plugin {
    private final Memory memory;
    private final Maintenance upkeep;
    private final DebouncedCommitter committer;

    MemoryPlugin(Memory memory) {
        this.memory = memory;
        upkeep = new Maintenance(memory);
        committer = new DebouncedCommitter(upkeep::commit);
    }

    @Override
    public List<Tool<?, ?>> tools() {
        Handlers handlers = new Handlers(committer::changed);
        EntryTools entries = new EntryTools(memory, handlers);
        TransferTools transfer = new TransferTools(memory, handlers);
        QueueTools queue = new QueueTools(memory, handlers);
        return List.of(
                new RememberTool(memory, handlers).tool(),
                new SearchTool(memory, handlers).tool(),
                entries.get(),
                entries.forget(),
                entries.pin(),
                new WorkingTool(memory, handlers).tool(),
                new WorkspaceTool(memory, handlers).tool(),
                new MapTool(memory, handlers).tool(),
                new StatusTool(memory, handlers).tool(),
                transfer.sync(),
                transfer.importer(),
                transfer.exporter(),
                queue.consolidate(),
                queue.recover());
    }

    @Override
    public List<Panel> panels() {
        return List.of(new Panel("Memory", "memory_map"));
    }

    @Override
    public StepResult onStep(Step step) {
        return hook("Nothing is recalled", () -> new Recall(memory).onStep(step));
    }

    @Override
    public void onTurnEnd(TurnEnd end) {
        hook("The turn is not remembered", () -> {
            new Backfill(memory).since();
            boolean captured = memory.settings().capture()
                    && new Capture(memory)
                            .turn(
                                    memory.workspaces().of(end.session()),
                                    end.session().id(),
                                    end.turn());
            // Indexed now, while nobody waits, rather than in the next step.
            return captured ? memory.index().read(LuceneSearcher::size) : 0;
        });
    }

    @Override
    public void onIdleTick(IdleTick tick) {
        upkeep.run(tick);
    }

    @Override
    public void close() {
        hook("Memory is saved, but not yet committed", () -> {
            try (LuceneRetriever index = memory.index();
                    committer) {
                return index;
            }
        });
    }

    private static <T> T hook(String consequence, IoSupplier<T> work) {
        try {
            return work.get();
        } catch (IOException | UncheckedIOException e) {
            throw new ToolException("store_error", consequence + ": " + Failures.explain(e), e);
        }
    }
}
