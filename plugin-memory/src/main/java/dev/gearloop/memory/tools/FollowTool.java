package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.importer.FollowedFolders;
import dev.gearloop.memory.importer.run.ImportReport;
import dev.gearloop.memory.workspace.WriteScope;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code memory_follow}. */
public final class FollowTool {
    private final Handlers handlers;
    private final FollowedFolders folders;

    public FollowTool(Handlers handlers, FollowedFolders folders) {
        this.handlers = handlers;
        this.folders = folders;
    }

    record Input(
            @JsonPropertyDescription("A folder of notes, or one note. Leave it out to list what is followed") @Nullable
            String path,

            @Nullable WriteScope scope,

            @JsonPropertyDescription("Stop following it; its entries stay") @JsonProperty(defaultValue = "false")
            boolean stop) {}

    record Folder(String path, WriteScope scope, @Nullable String problem) {
        String line() {
            return path + (scope == WriteScope.GLOBAL ? " (global)" : "") + (problem == null ? "" : ": " + problem);
        }
    }

    record Output(List<Folder> followed, @Nullable ImportReport report) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_follow", Input.class, Output.class)
                .description(
                        "Imports Markdown notes, and keeps memory in step with them from then on. Use it when the user asks.")
                .idempotent()
                .timeLimit(Duration.ofHours(1))
                .nonDestructive()
                .closedWorld()
                .handler(handlers.writing(this::run))
                .render((input, output) -> text(output))
                .build();
    }

    private Output run(Input input, Caller caller) throws IOException {
        ImportReport report = null;
        if (input.stop()) {
            folders.stop(caller.access(), caller.path(requireNonNullElse(input.path(), "")));
        } else if (input.path() != null) {
            report = folders.follow(
                    caller.access(),
                    caller.path(input.path()),
                    requireNonNullElse(input.scope(), WriteScope.WORKSPACE),
                    caller.progress());
        }
        List<Folder> followed = folders.list(caller.access()).stream()
                .map(folder -> new Folder(
                        folder.path(), folder.scope(), folder.problem().isEmpty() ? null : folder.problem()))
                .toList();
        return new Output(followed, report);
    }

    private static String text(Output output) {
        return (output.report() == null ? "" : ImportText.of(output.report()) + "\n")
                + (output.followed().isEmpty()
                        ? "No notes are followed."
                        : "Followed:"
                                + Bullets.of(output.followed().stream()
                                        .map(Folder::line)
                                        .toList()));
    }
}
