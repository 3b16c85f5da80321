package dev.gearloop.memory.log;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.IoSupplier;
import dev.gearloop.support.Json;
import dev.gearloop.support.JsonStateFile;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs background passes so that each leaves a line in the run log, and its latest outcome on disk. */
public final class PassLog {

    private final PluginContext context;
    private final Queue<String> running = new ConcurrentLinkedQueue<>();

    public PassLog(PluginContext context) {
        this.context = context;
    }

    /**
     * A pass's latest run.
     *
     * @param failingSince the first of the failures that have lasted until now
     */
    public record Run(Instant at, String detail, @Nullable Instant failingSince) {}

    record Runs(Map<String, Run> runs) {}

    /** Runs a pass. Its result is logged as JSON, so it must hold no entry's text. */
    public <T> T run(String name, IoSupplier<T> pass) throws IOException {
        running.add(name);
        context.panelsChanged();
        try {
            return record(name, pass);
        } finally {
            running.remove(name);
            context.panelsChanged();
        }
    }

    /** Returns whether this process is in the middle of a pass. */
    public boolean isRunning(String name) {
        return running.contains(name);
    }

    private <T> T record(String name, IoSupplier<T> pass) throws IOException {
        T result;
        try {
            result = pass.get();
        } catch (IOException | RuntimeException e) {
            try {
                recordFailure(name, Redaction.of(Failures.explain(e)).text());
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
        recordSuccess(name, Json.MAPPER.valueToTree(result));
        return result;
    }

    public Map<String, Run> latest() throws IOException {
        return stateFile().read().runs();
    }

    /** Drops a pass's latest outcome, which no longer says anything about the present. */
    public void clear(String name) throws IOException {
        stateFile().update(known -> {
            Map<String, Run> runs = new TreeMap<>(known.runs());
            runs.remove(name);
            return new Runs(runs);
        });
    }

    private void recordSuccess(String name, JsonNode result) throws IOException {
        context.logger()
                .log(
                        System.Logger.Level.INFO,
                        line(name, "ok").set("result", result).toString());
        String detail = result.propertyStream()
                .map(count -> count.getKey() + " " + count.getValue())
                .collect(joining(", "));
        save(name, last -> new Run(context.clock().instant(), detail, /* failingSince= */ null));
    }

    private void recordFailure(String name, String error) throws IOException {
        context.logger()
                .log(
                        System.Logger.Level.ERROR,
                        line(name, "failed").put("error", error).toString());
        Instant now = context.clock().instant();
        save(name, last -> new Run(now, error, last.map(Run::failingSince).orElse(now)));
    }

    private static ObjectNode line(String name, String outcome) {
        return Json.MAPPER.createObjectNode().put("pass", "memory-" + name).put("outcome", outcome);
    }

    private void save(String name, Function<Optional<Run>, Run> next) throws IOException {
        stateFile().update(known -> {
            Map<String, Run> runs = new TreeMap<>(known.runs());
            runs.put(name, next.apply(Optional.ofNullable(runs.get(name))));
            return new Runs(runs);
        });
    }

    private JsonStateFile<Runs> stateFile() {
        return StateFiles.of(context, "passes", Runs.class, new Runs(Map.of()));
    }

    /** Returns the zone in which to show a run's time. */
    public ZoneId zone() {
        return context.clock().getZone();
    }
}
