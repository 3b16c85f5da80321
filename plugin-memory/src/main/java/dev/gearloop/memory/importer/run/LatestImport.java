package dev.gearloop.memory.importer.run;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.JsonStateFile;
import dev.gearloop.support.ProcessIdentity;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How the import that a user last asked for is going, or went, for every process to see. */
public final class LatestImport {
    /** An import that takes a listener to its progress. */
    public interface Work {
        ImportReport run(Progress progress) throws IOException;
    }

    /**
     * The state of one import.
     *
     * @param process set while it runs
     * @param problem why it failed, or the first thing that it could not read; otherwise empty
     */
    public record State(
            String path,
            Partition partition,
            Instant at,
            @Nullable ProcessIdentity process,
            String counts,
            String problem) {
        public boolean isRunning() {
            return process != null && (process.equals(ProcessIdentity.SELF) || process.runsElsewhere());
        }

        /** Returns what went wrong, with the remedy. */
        public Optional<String> failure() {
            return process != null && !isRunning()
                    ? Optional.of("The program stopped before it ended. Import it again to take the rest")
                    : Optional.of(problem).filter(text -> !text.isEmpty());
        }
    }

    record Saved(@Nullable State latest) {}

    private final PluginContext context;

    public LatestImport(PluginContext context) {
        this.context = context;
    }

    public ImportReport follow(Path path, Partition partition, Progress progress, Work work) throws IOException {
        String name = Redaction.of(path.toString()).text();
        Consumer<String> running =
                counts -> save(new State(name, partition, context.clock().instant(), ProcessIdentity.SELF, counts, ""));
        BiConsumer<String, String> ended = (counts, problem) ->
                save(new State(name, partition, context.clock().instant(), /* process= */ null, counts, problem));
        running.accept("Starting");
        try {
            ImportReport report = work.run(new Progress(
                    progress.listener().andThen((done, counts) -> running.accept(counts)), progress.cancelled()));
            ended.accept(
                    "Imported " + report.imported() + ", skipped " + report.skipped(),
                    report.problems().stream()
                            .findFirst()
                            .map(first -> report.failed() + " could not be read, such as " + first
                                    + ". Mend that, and import it again")
                            .orElse(""));
            return report;
        } catch (IOException | RuntimeException e) {
            ended.accept("", Redaction.of(Failures.explain(e)).text());
            throw e;
        }
    }

    public Optional<State> read() throws IOException {
        return Optional.ofNullable(file().read().latest());
    }

    // The import's own result says how it went, so this must not fail it.
    private void save(State state) {
        boolean interrupted = Thread.interrupted();
        try {
            file().update(old -> new Saved(state));
            context.panelsChanged();
        } catch (IOException e) {
            context.logger()
                    .log(System.Logger.Level.WARNING, "An import's progress is not shown: " + Failures.explain(e));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private JsonStateFile<Saved> file() {
        return StateFiles.of(context, "last-import", Saved.class, new Saved(/* latest= */ null));
    }
}
