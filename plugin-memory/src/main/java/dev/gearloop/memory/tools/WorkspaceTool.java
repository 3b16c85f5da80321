package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.WorkspaceDirectory;
import dev.gearloop.memory.workspace.WorkspaceSummary;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code memory_workspace}. */
public final class WorkspaceTool {

    private final Handlers handlers;
    private final WorkspaceDirectory directory;

    public WorkspaceTool(Handlers handlers, WorkspaceDirectory directory) {
        this.handlers = handlers;
        this.directory = directory;
    }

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

    record Output(String current, List<WorkspaceSummary> workspaces) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_workspace", Input.class, Output.class)
                .description(
                        "Lists workspaces, links this one to another so that they share memory, or separates it. Use it when a project was moved or renamed and its memory seems gone.")
                .nonDestructive()
                .closedWorld()
                .handler(handlers.reading(this::run))
                .render((input, output) ->
                        output.workspaces().stream().map(WorkspaceViews::line).collect(joining("\n")))
                .presentationMeta(
                        (input, output) -> WorkspaceViews.table(Card.titled("Workspaces"), output.workspaces()))
                .build();
    }

    private Output run(Input input, Caller caller) throws IOException {
        caller.access().requireOn();
        if (input.action() == Action.LIST) {
            return list(caller.access());
        }
        if (input.action() == Action.LINK) {
            directory.link(
                    caller.access(), requireNonNullElse(input.workspace(), "").strip());
        } else {
            directory.separate(caller.access(), caller.call().session().workingDirectory());
        }
        handlers.written();
        // The change has given the session another workspace or other links.
        return list(handlers.caller(caller.call()).access());
    }

    private Output list(Access access) throws IOException {
        return new Output(access.workspace().key(), directory.list(access));
    }
}
