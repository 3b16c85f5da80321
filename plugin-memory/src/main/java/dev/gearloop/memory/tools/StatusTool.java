package dev.gearloop.memory.tools;

import dev.gearloop.api.Card;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.status.Health;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code memory_status}. */
public final class StatusTool {

    private final Handlers handlers;
    private final Health health;

    public StatusTool(Handlers handlers, Health health) {
        this.handlers = handlers;
        this.health = health;
    }

    record Nothing() {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_status", Nothing.class, Health.Report.class)
                .description(
                        "Reports memory's health, sync state and background work, with a remedy for each problem. Use it when memory seems not to work.")
                .readOnly()
                .closedWorld()
                .handler(handlers.reading((input, caller) -> health.checkWithModel(caller.access())))
                .render((input, status) -> text(status))
                .presentationMeta((input, status) -> card(status))
                .build();
    }

    private String text(Health.Report status) {
        String verdict = status.healthy() ? "Memory is healthy." : "Problems:" + Bullets.of(status.problems());
        List<String> passes = new ArrayList<>();
        status.passes()
                .forEach((name, run) -> passes.add(
                        name + " ran at " + Dates.toMinute(run.at(), handlers.zone()) + ": " + run.detail()));
        return verdict + Bullets.of(status.notices()) + Bullets.of(status.models()) + "\nSync: "
                + status.syncWithRemote() + "\nSearch: " + status.search() + "\nQueue: "
                + status.queue().summary() + Bullets.of(passes);
    }

    private Card card(Health.Report status) {
        Card card = Card.titled("Memory status")
                .figure("Health", status.healthy() ? "good" : "needs attention")
                .figure("Sync", status.syncWithRemote())
                .figure("Queue", status.queue().summary())
                .text("Search: " + status.search());
        for (String line : Stream.of(status.problems(), status.notices(), status.models())
                .flatMap(List::stream)
                .toList()) {
            card = card.text(line);
        }
        List<Card.Row> rows = status.passes().entrySet().stream()
                .map(pass -> Card.Row.of(
                        pass.getKey(),
                        Dates.toMinute(pass.getValue().at(), handlers.zone()),
                        pass.getValue().detail()))
                .toList();
        return rows.isEmpty() ? card : card.table(List.of("Pass", "Last run", "Result"), rows);
    }
}
