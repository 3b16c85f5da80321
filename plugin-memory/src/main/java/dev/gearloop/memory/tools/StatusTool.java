package dev.gearloop.memory.tools;

import dev.gearloop.api.Card;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.status.QueueSummary;
import dev.gearloop.memory.sync.Sync;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code memory_status}. */
public record StatusTool(Memory memory, Handlers handlers) {
    record Nothing() {}

    record Output(
            boolean healthy, String sync, QueueSummary queue, Map<String, PassLog.Run> passes, List<String> problems) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_status", Nothing.class, Output.class)
                .description(
                        "Reports memory's health, sync state and background work, with a remedy for each problem. Use it when memory seems not to work.")
                .readOnly()
                .handler(handlers.reading(
                        (input, call) -> status(memory, memory.workspaces().of(call.session()))))
                .render((input, status) ->
                        (status.healthy() ? "Memory is healthy." : "Problems:" + TransferTools.lines(status.problems()))
                                + "\nSync: " + status.sync() + "\nQueue: "
                                + status.queue().summary()
                                + TransferTools.lines(status.passes().entrySet().stream()
                                        .map(pass -> pass.getKey() + " ran at "
                                                + time(pass.getValue().at()) + ": "
                                                + pass.getValue().detail())
                                        .toList()))
                .presentationMeta((input, status) -> card(status))
                .build();
    }

    static Output status(Memory memory, Access access) throws IOException {
        Map<String, PassLog.Run> passes = access.confined() ? Map.of() : new PassLog(memory.context()).latest();
        QueueSummary queue = QueueSummary.of(memory, access);
        List<String> problems = new ArrayList<>(memory.index().read(view -> view.problems(access::reaches)));
        if (access.off()) {
            problems.add("Memory is off in this workspace, by a rule in memory.workspaceRules");
        }
        if (!access.confined()) {
            problems.addAll(new Sync(memory).missingFiles());
        }
        passes.forEach((name, run) -> {
            if (run.failingSince() != null) {
                problems.add(
                        "The " + name + " pass has failed since " + time(run.failingSince()) + ": " + run.detail());
            }
        });
        if (queue.failed() + queue.deferred() > 0) {
            problems.add("Not learnt from: " + Texts.count(queue.failed() + queue.deferred(), "turn", "turns")
                    + ". memory_recover says why, and retries");
        }
        return new Output(problems.isEmpty(), sync(memory, passes.get("sync")), queue, passes, problems);
    }

    private static String sync(Memory memory, PassLog.@Nullable Run run) {
        if (memory.settings().remote() == null) {
            return "no remote";
        }
        if (run == null) {
            return "not yet synced";
        }
        return run.failingSince() == null ? "synced at " + time(run.at()) : "failing since " + time(run.failingSince());
    }

    private static Card card(Output status) {
        Card card = Card.titled("Memory status")
                .figure("Health", status.healthy() ? "good" : "needs attention")
                .figure("Sync", status.sync())
                .figure("Queue", status.queue().summary());
        for (String problem : status.problems()) {
            card = card.text(problem);
        }
        List<Card.Row> rows = status.passes().entrySet().stream()
                .map(pass -> Card.Row.of(
                        pass.getKey(),
                        time(pass.getValue().at()),
                        pass.getValue().detail()))
                .toList();
        return rows.isEmpty() ? card : card.table(List.of("Pass", "Last run", "Result"), rows);
    }

    static String time(Instant instant) {
        return instant.truncatedTo(ChronoUnit.MINUTES)
                .toString()
                .replace('T', ' ')
                .replace(":00Z", " UTC");
    }
}
