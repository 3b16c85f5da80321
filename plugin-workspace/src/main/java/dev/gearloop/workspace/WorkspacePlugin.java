package dev.gearloop.workspace;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Erasure;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The four tools, with agentctl's names and texts. */
final class WorkspacePlugin implements Plugin {
    record Remember(String key, String value) {}

    record Remembered(String key) {}

    record Recall(
            @JsonPropertyDescription("Leave it out to list everything") @Nullable
            String key) {}

    record Recalled(
            boolean found, @Nullable String value, @Nullable List<KeyValues.Pair> entries) {}

    record Note(String note) {}

    record Noted(Instant at) {}

    record Nothing() {}

    record Outputs(Path folder, List<SharedFolder.Output> outputs) {}

    private interface Work<I, O> {
        O run(I input, SharedFolder folder) throws IOException, SQLException, InterruptedException;
    }

    private final PluginContext context;
    private final @Nullable Path chosenFolder;
    private volatile boolean usedSqlite;

    WorkspacePlugin(PluginContext context, @Nullable Path chosenFolder) {
        this.context = context;
        this.chosenFolder = chosenFolder;
    }

    @Override
    public List<Tool<?, ?>> tools() {
        return List.of(
                Tool.builder("workspace_remember", Remember.class, Remembered.class)
                        .description(
                                "Stores a value under a key for later steps of this pipeline, replacing any earlier value.")
                        .idempotent()
                        .nonDestructive()
                        .closedWorld()
                        .handler(inFolder(this::remember))
                        .render((input, output) -> "remembered \"" + output.key() + "\"")
                        .build(),
                Tool.builder("workspace_recall", Recall.class, Recalled.class)
                        .description(
                                "Returns the value that a step of this pipeline stored under a key, or all of them.")
                        .readOnly()
                        .closedWorld()
                        .handler(inFolder(this::recall))
                        .render(WorkspacePlugin::recalledText)
                        .build(),
                Tool.builder("workspace_note_append", Note.class, Noted.class)
                        .description("Adds a dated note to the pipeline's notes.md.")
                        .nonDestructive()
                        .closedWorld()
                        .handler(inFolder(this::note))
                        .render((input, output) -> "noted")
                        .build(),
                Tool.builder("workspace_list_outputs", Nothing.class, Outputs.class)
                        .description("Lists the files that steps of this pipeline left in its shared folder.")
                        .readOnly()
                        .closedWorld()
                        .handler(inFolder((input, folder) -> new Outputs(folder.path(), folder.outputs())))
                        .render((input, output) -> output.outputs().isEmpty()
                                ? "(no outputs in the workspace yet)"
                                : output.outputs().stream()
                                        .map(file -> file.name()
                                                + (file.bytes() == null ? "/" : " (" + file.bytes() + " bytes)"))
                                        .collect(joining("\n")))
                        .build());
    }

    @Override
    public void onErase(Erasure erasure) {
        SharedFolder folder = SharedFolder.ofWorkspace(erasure.workspaceKey(), context.dataFolder());
        try {
            folder.delete();
        } catch (IOException e) {
            throw new ToolException("workspace_error", "Cannot delete " + folder.path() + ": " + e, e);
        }
    }

    @Override
    public void close() {
        try {
            if (usedSqlite) {
                KeyValues.deregisterDriver();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Remembered remember(Remember input, SharedFolder folder)
            throws IOException, SQLException, InterruptedException {
        if (input.key().isEmpty()) {
            throw new ToolException("invalid_input", "The key must not be empty");
        }
        usedSqlite = true;
        try (KeyValues values = new KeyValues(folder)) {
            values.put(input.key(), input.value(), context.clock().instant());
        }
        return new Remembered(input.key());
    }

    private Recalled recall(Recall input, SharedFolder folder) throws IOException, SQLException, InterruptedException {
        String key = requireNonNullElse(input.key(), "");
        usedSqlite = true;
        try (KeyValues values = new KeyValues(folder)) {
            if (key.isEmpty()) {
                List<KeyValues.Pair> pairs = values.all();
                return new Recalled(!pairs.isEmpty(), /* value= */ null, pairs);
            }
            Optional<String> value = values.get(key);
            return new Recalled(value.isPresent(), value.orElse(null), /* entries= */ null);
        }
    }

    private Noted note(Note input, SharedFolder folder) throws IOException {
        if (input.note().isBlank()) {
            throw new ToolException("invalid_input", "The note must not be blank");
        }
        Instant now = context.clock().instant();
        folder.appendNote(input.note(), now);
        return new Noted(now);
    }

    private static String recalledText(Recall input, Recalled output) {
        if (output.entries() == null) {
            return requireNonNullElse(output.value(), "(no value remembered for \"" + input.key() + "\")");
        }
        return output.found()
                ? output.entries().stream()
                        .map(pair -> pair.key() + " = " + pair.value())
                        .collect(joining("\n"))
                : "(workspace memory is empty)";
    }

    private <I, O> Tool.Handler<I, O> inFolder(Work<I, O> work) {
        return (input, call) -> {
            // A confined session shares with nobody, whatever the setting.
            SharedFolder folder = chosenFolder == null || call.session().isConfined()
                    ? SharedFolder.of(call.session(), context.dataFolder())
                    : new SharedFolder(chosenFolder);
            try {
                return work.run(input, folder);
            } catch (IOException | SQLException e) {
                throw new ToolException(
                        "workspace_error",
                        "Cannot use the workspace " + folder.path() + ": "
                                + (e instanceof AccessDeniedException ? "permission denied" : e.getMessage()),
                        e);
            }
        };
    }
}
