package dev.gearloop.memory.panel;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.WorkspaceDirectory;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** {@code memory_panel}, which is the Memory view. It is for a person, and shows even what they have forgotten. */
public final class PanelTool {
    public static final String NAME = "memory_panel";

    /** The pages of the view. */
    public record Pages(EntriesPage entries, EntryPage entry, RecallPage recall, StatusPage status) {}

    record Output(JsonNode card) {}

    private final PluginContext context;
    private final Workspaces workspaces;
    private final WorkspaceDirectory directory;
    private final Pages pages;

    public PanelTool(PluginContext context, Workspaces workspaces, WorkspaceDirectory directory, Pages pages) {
        this.context = context;
        this.workspaces = workspaces;
        this.directory = directory;
        this.pages = pages;
    }

    public Tool<?, ?> tool() {
        return Tool.builder(NAME, PanelInput.class, Output.class)
                .description("Draws the Memory view: the entries, what is recalled, and how background work is going.")
                .readOnly()
                .uiOnly()
                .closedWorld()
                .handler((input, call) -> {
                    try {
                        return new Output(
                                card(input, workspaces.of(call.session())).toJson());
                    } catch (IOException | UncheckedIOException e) {
                        throw new ToolException("store_error", Failures.explain(e), e);
                    }
                })
                .render((input, output) -> output.card()
                        .path("blocks")
                        .valueStream()
                        .map(block -> block.path("text").asString(""))
                        .filter(text -> !text.isEmpty())
                        .collect(joining("\n")))
                .presentationMeta((input, output) -> output.card())
                .build();
    }

    private Card card(PanelInput input, Access access) throws IOException {
        access.requireUnconfined();
        if (access.off()) {
            return Card.titled("Memory").notice(access.offBecause().orElseThrow(), Card.Tone.WARNING);
        }
        Map<String, String> names = new LinkedHashMap<>();
        directory.names(access).forEach((partition, name) -> names.putIfAbsent(partition.key(), name));
        EntryItems items = new EntryItems(
                input,
                names,
                context.settings(MemorySettings.class).remote() != null
                        || context.database().isPresent(),
                this::hasChat);
        if (input.entry() != null) {
            return pages.entry().card(access, input, input.entry(), items);
        }
        return switch (requireNonNullElse(input.tab(), PanelInput.Tab.ENTRIES)) {
            case ENTRIES -> pages.entries().card(access, input, items);
            case RECALL -> pages.recall().card(access, input, items);
            case STATUS -> pages.status().card(access, input);
        };
    }

    private boolean hasChat(String sessionId) {
        return context.service(SessionService.class)
                .filter(sessions -> sessions.presence(sessionId) == SessionService.Presence.PRESENT)
                .isPresent();
    }
}
