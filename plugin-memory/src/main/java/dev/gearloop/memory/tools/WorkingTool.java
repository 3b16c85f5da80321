package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.remember.Remember;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.working.WorkingMemory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code memory_working}. */
public record WorkingTool(Memory memory, Handlers handlers) {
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
                .handler(handlers.reading(this::run))
                .render((input, output) ->
                        (output.goals().isEmpty() ? "No goal is set." : EntryView.lines("Goal:\n", output.goals()))
                                + EntryView.lines("\nRecent activity:\n", output.activity())
                                + (output.redacted() == 0 ? "" : "\nSecrets were redacted."))
                .build();
    }

    private Output run(Input input, ToolCall call) throws IOException {
        Access access = memory.workspaces().of(call.session());
        Action action = requireNonNullElse(input.action(), input.text() == null ? Action.READ : Action.WRITE);
        Redaction clean = action == Action.WRITE
                ? Remember.checked(requireNonNullElse(input.text(), ""))
                : new Redaction("Cleared", 0);
        if (action != Action.READ) {
            WorkingMemory.replace(
                    memory,
                    access,
                    memory.entry(
                                    Ids.random(),
                                    clean.text(),
                                    "tool",
                                    call.session().id())
                            .with(Entry.CLEARS, action == Action.CLEAR ? "true" : null));
            handlers.written().run();
        }
        WorkingMemory working = memory.index().read(view -> WorkingMemory.read(view, access, ""));
        return new Output(EntryView.of(working.goals()), EntryView.of(working.activity()), clean.count());
    }
}
