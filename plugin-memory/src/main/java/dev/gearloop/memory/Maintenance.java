package dev.gearloop.memory;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.capture.Backfill;
import dev.gearloop.memory.capture.IngestQueue;
import dev.gearloop.memory.learn.Consolidation;
import dev.gearloop.memory.learn.OverlapMerger;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.model.ModelFallback;
import dev.gearloop.memory.search.Archive;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.sync.Sync;
import dev.gearloop.support.Failures;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The idle work. Each pass runs on its own cadence, and one that fails does not stop the others. */
final class Maintenance {
    private static final Duration CONSOLIDATION = Duration.ofMinutes(10);
    private static final Duration DAILY = Duration.ofDays(1);

    private final Memory memory;
    private final PassLog passes;
    private final Map<String, String> reported = new HashMap<>();

    Maintenance(Memory memory) {
        this.memory = memory;
        passes = new PassLog(memory.context());
    }

    Sync.Report commit() throws IOException {
        return passes.run("commit", new Sync(memory)::commit);
    }

    void run(IdleTick tick) {
        List<String> failures = new ArrayList<>();
        Backfill backfill = new Backfill(memory);
        Sync sync = new Sync(memory);
        BiConsumer<String, IoSupplier<?>> attempt = (name, work) -> {
            if (!tick.isCancelled()) {
                attempt(name, work).ifPresent(failures::add);
            }
        };
        attempt.accept("backfill", () -> when(backfill.isDue(), "backfill", () -> backfill.run(tick)));
        attempt.accept(
                "consolidate",
                () -> when(
                        isConsolidationDue(),
                        "consolidate",
                        () -> new Consolidation(memory).run(partition -> true, false)));
        attempt.accept(
                "refresh",
                () -> when(
                        new ModelFallback(memory).obstacle().isEmpty() && isDue("refresh", DAILY),
                        "refresh",
                        new OverlapMerger(memory)::run));
        attempt.accept("commit", this::commit);
        attempt.accept(
                "sync",
                () -> when(
                        memory.settings().remote() != null
                                && isDue(
                                        "sync",
                                        Duration.ofMinutes(memory.settings().syncMinutes())),
                        "sync",
                        () -> sync.sync(false)));
        attempt.accept(
                "index",
                () -> passes.run("index", () -> Map.of("folded", memory.index().fold())));
        attempt.accept(
                "prune",
                () -> when(
                        isDue("prune", DAILY),
                        "prune",
                        () -> Map.of(
                                "archived",
                                new Archive(memory).prune(),
                                "verified",
                                memory.index().verify())));
        attempt.accept(
                "pack", () -> when(isDue("pack", Duration.ofHours(1)), "pack", () -> Map.of("packed", sync.pack())));
        if (!failures.isEmpty()) {
            throw new ToolException("upkeep_failed", String.join(". ", failures));
        }
    }

    // An empty queue does not use up the cadence, so the next turn is learnt from at the next tick.
    private boolean isConsolidationDue() throws IOException {
        boolean hasWork = new IngestQueue(memory)
                .jobs().stream().anyMatch(job -> job.isReady(memory.now(), false) || job.isStalled(memory.now()));
        return isDue(hasWork ? "consolidate" : "consolidate-idle", CONSOLIDATION);
    }

    private boolean isDue(String cadence, Duration interval) throws IOException {
        return memory.context().cadence(cadence, interval).claim();
    }

    private boolean when(boolean due, String name, IoSupplier<?> pass) throws IOException {
        if (due) {
            passes.run(name, pass);
        }
        return due;
    }

    /** Returns a failure the first time only: a laptop that is offline should not say so every few minutes. */
    private Optional<String> attempt(String name, IoSupplier<?> work) {
        try {
            if (!Objects.equals(work.get(), false)) {
                reported.remove(name);
            }
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            String failure = "The " + name + " pass failed: " + Failures.explain(e);
            return failure.equals(reported.put(name, failure)) ? Optional.empty() : Optional.of(failure);
        }
    }
}
