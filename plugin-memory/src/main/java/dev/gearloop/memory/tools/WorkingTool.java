package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.working.Goals;
import dev.gearloop.memory.working.WorkingMemory;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code memory_working}. */
public final class WorkingTool {

    private final Handlers handlers;
    private final Goals goals;

    public WorkingTool(Handlers handlers, Goals goals) {
        this.handlers = handlers;
        this.goals = goals;
    }

    enum Action {
        @JsonProperty("read")
        READ,
        @JsonProperty("write")
        WRITE,
        @JsonProperty("clear")
        CLEAR
    }

    record Input(
            @JsonPropertyDescription("Default: write if there is text, else read") @Nullable
            Action action,

            @JsonPropertyDescription("The goal and where it stands") @Nullable
            String text) {}

    record Output(List<EntryView> goals, List<EntryView> activity, int redacted) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_working", Input.class, Output.class)
                .description(
                        "Reads, writes or clears this workspace's present goal, which the next session starts with. Write it when work will outlast this session; clear it when that is done.")
                .everyday()
                .nonDestructive()
                .closedWorld()
                .handler(handlers.reading(this::run))
                .render((input, output) ->
                        (output.goals().isEmpty() ? "No goal is set." : EntryView.lines("Goal:\n", output.goals()))
                                + EntryView.lines("\nRecent activity:\n", output.activity())
                                + (output.redacted() == 0 ? "" : "\nSecrets were redacted."))
                .build();
    }

    private Output run(Input input, Caller caller) throws IOException {
        Action action = requireNonNullElse(input.action(), input.text() == null ? Action.READ : Action.WRITE);
        int redacted = 0;
        if (action == Action.WRITE) {
            redacted = goals.set(caller.access(), caller.sessionId(), requireNonNullElse(input.text(), ""));
            handlers.written();
        } else if (action == Action.CLEAR) {
            goals.clear(caller.access(), caller.sessionId());
            handlers.written();
        }
        WorkingMemory working = goals.read(caller.access());
        return new Output(
                EntryView.of(working.goals(), handlers.zone()),
                EntryView.of(working.activity(), handlers.zone()),
                redacted);
    }
}
