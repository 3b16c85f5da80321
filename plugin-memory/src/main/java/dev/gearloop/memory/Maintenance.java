package dev.gearloop.memory;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.support.Failures;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the idle work. Each pass has its own cadence, and one that fails does not stop the others. */
final class Maintenance {
    /** What a pass does. Its result goes into the run log. */
    interface Work {
        Object run(IdleTick tick) throws IOException;
    }

    record Pass(String name, IoSupplier<Boolean> isDue, Work work) {}

    private final Map<String, String> reportedFailures = new HashMap<>();

    private final PassLog log;
    private final List<Pass> passes;

    Maintenance(PassLog log, List<Pass> passes) {
        this.log = log;
        this.passes = passes;
    }

    void run(IdleTick tick) {
        List<String> failures = new ArrayList<>();
        for (Pass pass : passes) {
            if (!tick.isCancelled()) {
                attempt(pass, tick).ifPresent(failures::add);
            }
        }
        if (!failures.isEmpty()) {
            throw new ToolException("upkeep_failed", String.join(". ", failures));
        }
    }

    /** Returns a failure the first time only: a laptop that is offline should not say so every few minutes. */
    private Optional<String> attempt(Pass pass, IdleTick tick) {
        try {
            if (pass.isDue().get()) {
                log.run(pass.name(), () -> pass.work().run(tick));
                reportedFailures.remove(pass.name());
            }
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            String failure = "The " + pass.name() + " pass failed: " + Failures.explain(e);
            String previous = reportedFailures.put(pass.name(), failure);
            return failure.equals(previous) ? Optional.empty() : Optional.of(failure);
        }
    }
}
