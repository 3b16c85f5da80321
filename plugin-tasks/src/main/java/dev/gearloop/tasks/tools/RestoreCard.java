package dev.gearloop.tasks.tools;

import dev.gearloop.api.Card;
import dev.gearloop.api.CardItem;
import java.util.List;

/** The backup beside a harness's own list of tasks. It is only a link, until something needs restoring. */
final class RestoreCard {
    private static final int MAX_SHOWN = 25;

    private RestoreCard() {}

    static Card of(Report report) {
        Card card = Card.titled("Backup");
        for (String problem : report.remarks().toList()) {
            card = card.notice(problem, Card.Tone.WARNING);
        }
        List<Report.Line> waiting = report.tasks().stream()
                .filter(task -> task.state().matches("pending|stopped|orphaned|skipped"))
                .toList();
        if (!waiting.isEmpty()) {
            card = card.heading("In the backup, but not running here")
                    .list(waiting.stream()
                            .limit(MAX_SHOWN)
                            .map(RestoreCard::item)
                            .toList());
        }
        if (report.pending().add() > 1) {
            card = card.action(Report.action("Restore all", "restore")
                    .confirming("Restore " + report.pending().add() + " tasks, so that they run on this machine?"));
        }
        return report.tasks().isEmpty()
                ? card
                : card.action(
                        Card.Action.of("Show the backup", TasksTools.PANEL).with("backup", true));
    }

    private static CardItem item(Report.Line task) {
        CardItem item =
                CardItem.of(task.key(), task.reason()).title(task.title()).detail("Runs " + task.schedule());
        return task.state().matches("pending|stopped")
                ? item.action(Report.action("Restore", "restore").with("key", task.key()))
                : item;
    }
}
