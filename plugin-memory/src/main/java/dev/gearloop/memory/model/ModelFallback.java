package dev.gearloop.memory.model;

import dev.gearloop.api.ModelService;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.JsonStateFile;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Asks the preferred model, and then each other one, until an answer is usable. Calls are capped by the day. */
public final class ModelFallback {
    private static final Duration DEMOTION = Duration.ofMinutes(30);

    private final PluginContext context;
    private final MemorySettings settings;

    public ModelFallback(PluginContext context, MemorySettings settings) {
        this.context = context;
        this.settings = settings;
    }

    /** No model may be asked now. It says nothing against the work. */
    public static final class Unavailable extends IOException {
        private static final long serialVersionUID = 1;

        Unavailable(String reason) {
            super(reason);
        }
    }

    /** Every model was asked, and none gave a usable answer. */
    public static final class NoAnswer extends IOException {
        private static final long serialVersionUID = 1;

        NoAnswer(String reason) {
            super(reason);
        }
    }

    record Usage(LocalDate day, int calls, Map<String, Instant> failedAt) {
        int callsOn(LocalDate today) {
            return day.equals(today) ? calls : 0;
        }
    }

    /** Returns why no model may be asked now, if none may. */
    public Optional<String> obstacle() throws IOException {
        if (available().isEmpty() && !usage().isEmpty()) {
            return Optional.of(String.join("; ", usage()));
        }
        Optional<String> lasting = lastingObstacle();
        int cap = settings.maxModelCallsPerDay();
        if (lasting.isPresent() || stateFile().read().callsOn(today()) < cap) {
            return lasting;
        }
        return Optional.of("today's " + cap + " model calls are used; see memory.maxModelCallsPerDay");
    }

    /** Returns why no model will ever be asked until a setting changes. */
    public Optional<String> lastingObstacle() {
        if (available().isEmpty() && usage().isEmpty()) {
            return Optional.of("no model is set; set host.model, or agent.use to learn through a coding agent");
        }
        return settings.maxModelCallsPerDay() == 0 ? Optional.of("memory.maxModelCallsPerDay is 0") : Optional.empty();
    }

    /** Says so if the preferred model is one that the harness does not have. */
    public Optional<String> misconfiguration() {
        return Optional.ofNullable(settings.model())
                .filter(model -> !model.isBlank()
                        && !available().contains(model)
                        && usage().stream().noneMatch(line -> line.startsWith(model)))
                .map(model -> "memory.model is '" + model
                        + "', which is neither host.model nor one of host.models, so it is never asked");
    }

    /** Returns what the models' providers say of their use. */
    public List<String> usage() {
        return service().map(ModelService::usage).orElse(List.of());
    }

    private List<String> available() {
        return service().map(ModelService::routes).orElse(List.of());
    }

    /** The reader refuses an answer by throwing {@link IllegalArgumentException}. */
    public <T> T ask(String instructions, String input, Function<String, T> reader) throws IOException {
        List<String> failures = new ArrayList<>();
        for (String route : routes()) {
            if (!takeCall()) {
                break;
            }
            try {
                return reader.apply(
                        service().orElseThrow().complete(route, instructions, context.withoutSecrets(input)));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Stopped while waiting for " + route);
            } catch (IOException | RuntimeException e) {
                failures.add(route + ": "
                        + Texts.oneLine(Redaction.of(Failures.explain(e)).text(), 300));
                stateFile().update(usage -> {
                    Map<String, Instant> failedAt = new TreeMap<>(usage.failedAt());
                    failedAt.put(route, context.clock().instant());
                    return new Usage(usage.day(), usage.calls(), failedAt);
                });
            }
        }
        throw failures.isEmpty()
                ? new Unavailable(obstacle().orElse("no model is usable"))
                : new NoAnswer(String.join("; ", failures));
    }

    private List<String> routes() throws IOException {
        Map<String, Instant> failedAt = stateFile().read().failedAt();
        Comparator<String> failedLately = Comparator.comparing(route -> failedAt.getOrDefault(route, Instant.EPOCH)
                .plus(DEMOTION)
                .isAfter(context.clock().instant()));
        return available().stream()
                .sorted(failedLately.thenComparing(route -> !route.equals(settings.model())))
                .toList();
    }

    private boolean takeCall() throws IOException {
        AtomicBoolean allowed = new AtomicBoolean();
        stateFile().update(usage -> {
            allowed.set(usage.callsOn(today()) < settings.maxModelCallsPerDay());
            return allowed.get() ? new Usage(today(), usage.callsOn(today()) + 1, usage.failedAt()) : usage;
        });
        return allowed.get();
    }

    private LocalDate today() {
        return LocalDate.now(context.clock());
    }

    private Optional<ModelService> service() {
        return context.service(ModelService.class);
    }

    private JsonStateFile<Usage> stateFile() {
        return StateFiles.of(context, "model-usage", Usage.class, new Usage(LocalDate.EPOCH, 0, Map.of()));
    }
}
