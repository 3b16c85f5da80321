package dev.gearloop.agent;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.ModelService;
import dev.gearloop.api.PluginContext;
import dev.gearloop.support.AgentProcess;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.JsonStateFile;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds the coding agent after the other models, for as long as the day's calls last. Thread-safe. */
final class AgentModel implements ModelService {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(3);

    record Use(LocalDate day, int calls, @Nullable String lastFailure) {}

    private final AgentCommand command;
    private final AgentPluginFactory.Settings settings;
    private final PluginContext context;
    private final JsonStateFile<Use> use;

    AgentModel(AgentCommand command, AgentPluginFactory.Settings settings, PluginContext context) {
        this.command = command;
        this.settings = settings;
        this.context = context;
        use = new JsonStateFile<>(
                context.dataFolder().resolve("use.json"),
                path -> context.lockOnThisMachine(path)::close,
                context.logger(),
                Use.class,
                new Use(LocalDate.EPOCH, 0, /* lastFailure= */ null));
    }

    @Override
    public List<String> routes() {
        Stream<String> own = callsToday(read()) < settings.maxCallsPerDay() ? Stream.of(command.route()) : Stream.of();
        return Stream.concat(others().stream().flatMap(models -> models.routes().stream()), own)
                .toList();
    }

    @Override
    public String complete(String route, String instructions, String input) throws IOException, InterruptedException {
        if (!route.equals(command.route())) {
            return others().orElseThrow(() -> new IOException("No model is named " + route))
                    .complete(route, instructions, input);
        }
        takeCall();
        AgentProcess process = process();
        try {
            String answer = command.ask(
                    process,
                    Optional.ofNullable(settings.model()).filter(name -> !name.isBlank()),
                    instructions,
                    input);
            use.update(was -> new Use(was.day(), was.calls(), /* lastFailure= */ null));
            return answer;
        } catch (IOException e) {
            use.update(was -> new Use(
                    was.day(),
                    was.calls(),
                    Redaction.of(String.valueOf(e.getMessage())).text()));
            throw e;
        }
    }

    @Override
    public List<String> usage() {
        return Stream.concat(Stream.of(summary()), others().stream().flatMap(models -> models.usage().stream()))
                .toList();
    }

    void checkHealth(HealthCheck check) {
        try {
            process().run(List.of("--version"), "");
            check.report(
                    read().lastFailure() == null ? HealthCheck.Severity.OK : HealthCheck.Severity.WARNING, summary());
        } catch (IOException e) {
            check.report(HealthCheck.Severity.FAILURE, e.getMessage() + ". Put it on the PATH, or set agent.program");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private String summary() {
        Use now = read();
        return command.route() + " has been called " + callsToday(now) + " of " + settings.maxCallsPerDay()
                + " times today (agent.maxCallsPerDay)"
                + (now.lastFailure() == null ? "" : "; the last call failed: " + now.lastFailure());
    }

    private void takeCall() throws IOException {
        AtomicBoolean allowed = new AtomicBoolean();
        use.update(was -> {
            allowed.set(callsToday(was) < settings.maxCallsPerDay());
            return allowed.get() ? new Use(today(), callsToday(was) + 1, was.lastFailure()) : was;
        });
        if (!allowed.get()) {
            throw new IOException(summary());
        }
    }

    private Use read() {
        try {
            return use.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int callsToday(Use stored) {
        return stored.day().equals(today()) ? stored.calls() : 0;
    }

    private LocalDate today() {
        return LocalDate.now(context.clock());
    }

    /** It runs in an empty folder, so that the agent finds no project's files or instructions. */
    private AgentProcess process() throws IOException {
        Map<String, String> environment = new HashMap<>(context.environment());
        environment.put("GEARLOOP_HOOKS", "off");
        return new AgentProcess(
                program(), DurableFiles.createFolder(context.dataFolder().resolve("work")), environment, TIME_LIMIT);
    }

    private String program() {
        return settings.program() == null
                ? command.program()
                : settings.program().toString();
    }

    private Optional<ModelService> others() {
        return context.service(ModelService.class);
    }
}
