package dev.gearloop.memory.tools;

import dev.gearloop.api.Card;
import dev.gearloop.memory.workspace.WorkspaceSummary;
import dev.gearloop.support.Texts;
import java.util.List;

/** Workspaces as text and in a card. */
final class WorkspaceViews {
    private WorkspaceViews() {}

    static String line(WorkspaceSummary workspace) {
        String entries = Texts.count(workspace.entries(), "entry", "entries");
        return "- " + workspace.name() + " (" + workspace.key() + "): " + entries + ", " + workspace.mode() + ", "
                + workspace.relation();
    }

    static Card table(Card card, List<WorkspaceSummary> workspaces) {
        return card.table(
                List.of("Workspace", "Entries", "Kept", "Relation", "Key"),
                workspaces.stream().map(WorkspaceViews::row).toList());
    }

    private static Card.Row row(WorkspaceSummary workspace) {
        Card.Row row = Card.Row.of(
                workspace.name(), workspace.entries(), workspace.mode(), workspace.relation(), workspace.key());
        Card.Action link = Card.Action.of("Link", "memory_workspace")
                .with("action", "link")
                .with("workspace", workspace.key());
        return workspace.canBeLinked() ? row.action(link) : row;
    }
}
