package dev.gearloop.connect.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gearloop.api.Cadence;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Step;
import dev.gearloop.connect.launch.Launch;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.host.HomeFolder;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.StepContext;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One event. Whatever goes wrong is said on stderr. A user's prompt then goes on, and a tool call is denied. */
public final class Hook {
    private static final int MAX_EVENT_BYTES = 16 * 1024 * 1024;

    private final Program program;
    private final JsonNode event;
    private final String name;
    private final SessionHeader header;
    private final HookState state;
    private @Nullable Host host;

    private Hook(Program program, JsonNode event) {
        this.program = program;
        this.event = event;
        name = text("hook_event_name");
        if (name.isEmpty() || text("session_id").isBlank()) {
            throw new UsageException(
                    "The hook needs an event on stdin: a JSON object with hook_event_name and session_id");
        }
        String agent = text("agent_id");
        Path directory = Path.of(text("cwd"));
        header = agent.isEmpty()
                ? SessionHeader.main(text("session_id"), directory)
                : SessionHeader.main(text("session_id") + "/" + agent, directory)
                        .asSubagent();
        state = new HookState(program.home(), header.id());
    }

    public static int run(Program program) {
        byte[] input = {};
        try {
            input = program.streams().in().readNBytes(MAX_EVENT_BYTES + 1);
            if (input.length > MAX_EVENT_BYTES) {
                throw new UsageException("The hook event is larger than the limit of 16 MB");
            }
            new Hook(program, Json.MAPPER.readTree(input)).handle();
        } catch (IOException | RuntimeException e) {
            String cause = e instanceof JacksonException ? "The hook event is not valid JSON" : Streams.describe(e);
            program.streams().problem(cause);
            ToolEvents.afterFailure(new String(input, UTF_8), cause)
                    .ifPresent(program.streams().out()::println);
        }
        return 0;
    }

    private void handle() throws IOException {
        switch (name) {
            case "SessionStart" -> {
                if (text("source").matches("compact|clear")) {
                    session().compacted();
                }
                print(session().stepWithoutPrompt(Step.Cause.START));
                state.removeOld();
            }
            case "UserPromptSubmit" -> {
                print(session().step(text("prompt")));
                // An interrupted turn gets no Stop.
                endTurn("");
                state.save(HookState.PendingTurn.begin(text("prompt"), here(), text("session_id")));
            }
            case "Stop" -> endTurn(text("last_assistant_message"));
            case "SessionEnd" -> {
                endTurn("");
                header.describeTo(host()).open().end();
            }
            case ToolEvents.BEFORE, ToolEvents.AFTER -> {
                HostSession session = header.describeTo(host()).open();
                (name.equals(ToolEvents.BEFORE) ? ToolEvents.before(session, event) : ToolEvents.after(session, event))
                        .ifPresent(program.streams().out()::println);
                return;
            }
            default -> {
                return;
            }
        }
        Cadence ticks =
                HomeFolder.at(program.home()).cadence("host", "hook-tick", Duration.ofMinutes(1), Clock.systemUTC());
        if (ticks.claim() || name.equals("SessionEnd")) {
            startTick();
        }
    }

    private void endTurn(String reply) throws IOException {
        state.dropThoseOfSubagents();
        Optional<HookState.PendingTurn> pending = state.pending();
        if (pending.isEmpty() && reply.isBlank()) {
            return;
        }
        Provenance here = here();
        HookState.PendingTurn ended = pending.orElseGet(() -> HookState.PendingTurn.begin("", here, text("session_id")))
                .end(reply, here, began -> began.restrictedTo(sessionAt(began).retention()));
        Provenance place = requireNonNull(ended.provenance());

        if (place.retention() != Retention.NONE && !ended.toTurn().messages().isEmpty()) {
            // Saved first: if the disk is full, or this process is killed, the session's next event ends the turn.
            state.save(ended);
            sessionAt(place).endTurn(ended.toTurn());
        }
        state.dropPending();
    }

    /** Returns the place of this event, as the rules see it now. */
    private Provenance here() {
        return header.provenance().restrictedTo(session().retention());
    }

    private HostSession sessionAt(Provenance place) {
        return header.in(place.workingDirectory())
                .describeTo(host())
                .restrictedTo(place.retention())
                .open();
    }

    private void print(StepContext context) {
        if (!context.items().isEmpty()) {
            ObjectNode output = Json.MAPPER.createObjectNode();
            output.putObject("hookSpecificOutput").put("hookEventName", name).put("additionalContext", context.text());
            program.streams().out().println(output);
        }
    }

    // In a session of its own where that is possible, so that it outlives the harness's process group.
    private void startTick() throws IOException {
        Launch launch = Launch.of(program);
        List<String> command = new ArrayList<>(
                Files.isExecutable(Path.of("/usr/bin/setsid")) ? List.of("/usr/bin/setsid") : List.of());
        command.addAll(launch.command("tick"));
        ProcessBuilder tick = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        tick.environment().putAll(launch.environment());
        tick.start().getOutputStream().close();
    }

    private HostSession session() {
        return header.describeTo(host()).contextRecord(state.contextRecord()).open();
    }

    private Host host() {
        if (host == null) {
            host = program.start(Program.Mode.HOOK, builder -> builder.hookTimeLimit(Duration.ofSeconds(20)))
                    .host();
        }
        return host;
    }

    private String text(String field) {
        return event.path(field).isString() ? event.path(field).asString() : "";
    }
}
