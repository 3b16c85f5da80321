package dev.gearloop.memory.log;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.PluginContext;
import dev.gearloop.support.Failures;
import dev.gearloop.support.IoSupplier;
import dev.gearloop.support.Json;
import dev.gearloop.support.JsonStateFile;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Runs background passes so that each leaves a line in the run log, and its latest outcome on disk. */
public record PassLog(PluginContext context) {
    /**
     * A pass's latest run.
     *
     * @param failingSince the first of the failures that have lasted until now
     */
    public record Run(Instant at, String detail, @Nullable Instant failingSince) {}

    record Runs(Map<String, Run> runs) {}

    /** Runs a pass. Its result is logged as JSON, so it must hold no entry's text. */
    public <T> T run(String name, IoSupplier<T> pass) throws IOException {
        T result;
        try {
            result = pass.get();
        } catch (IOException | RuntimeException e) {
            try {
                note(
                        name,
                        false,
                        StringNode.valueOf(Redaction.of(Failures.explain(e)).text()));
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
        note(name, true, Json.MAPPER.valueToTree(result));
        return result;
    }

    public Map<String, Run> latest() throws IOException {
        return stateFile().read().runs();
    }

    private void note(String name, boolean ok, JsonNode result) throws IOException {
        ObjectNode line = Json.MAPPER
                .createObjectNode()
                .put("pass", "memory-" + name)
                .put("outcome", ok ? "ok" : "failed")
                .set(ok ? "result" : "error", result);
        context.logger().log(ok ? System.Logger.Level.INFO : System.Logger.Level.ERROR, line.toString());
        Instant now = context.clock().instant();
        String detail = ok
                ? result.propertyStream()
                        .map(count -> count.getKey() + " " + count.getValue())
                        .collect(joining(", "))
                : result.asString();
        stateFile().update(known -> {
            Map<String, Run> runs = new TreeMap<>(known.runs());
            runs.compute(
                    name,
                    (key, last) -> new Run(
                            now,
                            detail,
                            ok
                                    ? null
                                    : Optional.ofNullable(last)
                                            .map(Run::failingSince)
                                            .orElse(now)));
            return new Runs(runs);
        });
    }

    private JsonStateFile<Runs> stateFile() {
        return new JsonStateFile<>(context, "passes", Runs.class, new Runs(Map.of()));
    }
}
