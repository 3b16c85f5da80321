package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code memory_workspace}. */
public record WorkspaceTool(Memory memory, Handlers handlers) {
    enum Action {
        @JsonProperty("list")
        LIST,
        @JsonProperty("link")
        LINK,
        @JsonProperty("separate")
        SEPARATE
    }

    record Input(
            @JsonProperty(defaultValue = "list") Action action,

            @JsonPropertyDescription("The key or name to link to") @Nullable
            String workspace) {}

    record Output(String current, List<WorkspaceView> workspaces) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_workspace", Input.class, Output.class)
                .description(
                        "Lists workspaces, links this one to another so that they share memory, or separates it. Use it when a project was moved or renamed and its memory seems gone.")
                .handler(handlers.reading(this::run))
                .render((input, output) ->
                        output.workspaces().stream().map(WorkspaceView::line).collect(joining("\n")))
                .presentationMeta(
                        (input, output) -> WorkspaceView.table(Card.titled("Workspaces"), output.workspaces()))
                .build();
    }

    private Output run(Input input, ToolCall call) throws IOException {
        Access before = memory.workspaces().of(call.session());
        before.requireOn();
        if (input.action() != Action.LIST) {
            before.requireWriter();
            before.requireUnconfined();
            if (input.action() == Action.LINK) {
                memory.workspaces()
                        .link(
                                before,
                                other(
                                        before,
                                        requireNonNullElse(input.workspace(), "")
                                                .strip()));
            } else {
                memory.workspaces().separate(before, call.session().workingDirectory());
            }
            handlers.written().run();
        }
        Access access = memory.workspaces().of(call.session());
        return new Output(access.workspace().key(), WorkspaceView.all(memory, access));
    }

    // A local workspace is not listed from outside, but one that was renamed can be linked by its name.
    private Partition other(Access access, String name) throws IOException {
        List<Partition> named = new ArrayList<>();
        for (Partition partition : memory.index().read(LuceneSearcher::files).stream()
                .map(EntryLocation::partition)
                .distinct()
                .toList()) {
            boolean linkable = !partition.isGlobal()
                    && !partition.key().equals(access.workspace().key())
                    && (access.workspace().local() || !partition.local());
            if (linkable
                    && (partition.key().equals(name)
                            || memory.descriptors().name(partition).equalsIgnoreCase(name))) {
                named.add(partition);
            }
        }
        if (named.size() != 1) {
            throw new ToolException(
                    "not_found",
                    named.isEmpty()
                            ? "No other workspace is named '" + name + "'; the action list shows them"
                            : "Several workspaces have that name; give a key: "
                                    + named.stream().map(Partition::key).toList());
        }
        return named.get(0);
    }
}
