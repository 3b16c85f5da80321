package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.capture.IngestQueue;
import dev.gearloop.memory.capture.Job;
import dev.gearloop.memory.learn.Consolidation;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code memory_consolidate} and {@code memory_recover}. */
public final class QueueTools {
    private static final int MAX_LISTED = 20;

    private final Handlers handlers;
    private final Consolidation consolidation;
    private final IngestQueue queue;
    private final PassLog passes;

    public QueueTools(Handlers handlers, Consolidation consolidation, IngestQueue queue, PassLog passes) {
        this.handlers = handlers;
        this.consolidation = consolidation;
        this.queue = queue;
        this.passes = passes;
    }

    record Nothing() {}

    record Recover(
            @JsonPropertyDescription("Queue them again. Default: only list them") @Nullable
            Boolean retry) {}

    record Stuck(String id, Job.State state, Instant at, int attempts, String reason) {}

    record Recovery(int stuck, int retried, List<Stuck> items) {}

    public Tool<?, ?> consolidate() {
        return Tool.builder("memory_consolidate", Nothing.class, Consolidation.Report.class)
                .description(
                        "Turns recent conversation into lasting entries now. This also happens by itself; use it when the user asks.")
                .timeLimit(Duration.ofMinutes(10))
                .nonDestructive()
                .handler(handlers.writing((input, caller) -> {
                    caller.access().requireWriter();
                    return passes.run(Consolidation.PASS, () -> consolidation.runFor(caller.access()));
                }))
                .render((input, report) -> "Read " + Texts.count(report.turns(), "turn", "turns") + " and wrote "
                        + Texts.count(report.written(), "entry", "entries") + "."
                        + (report.waiting() == null ? "" : " The rest must wait: " + report.waiting()))
                .build();
    }

    public Tool<?, ?> recover() {
        return Tool.builder("memory_recover", Recover.class, Recovery.class)
                .description(
                        "Lists the turns whose consolidation failed or stalled, with the reasons, and retries them. Use it when memory_status reports any.")
                .nonDestructive()
                .closedWorld()
                .handler(handlers.reading(this::recovery))
                .render((input, recovery) -> text(recovery))
                .build();
    }

    private Recovery recovery(Recover input, Caller caller) throws IOException {
        List<Job> stuck = queue.stuck(caller.access());
        int retried = requireNonNullElse(input.retry(), false) ? queue.recover(caller.access()) : 0;
        return new Recovery(
                stuck.size(),
                retried,
                stuck.stream().limit(MAX_LISTED).map(QueueTools::describe).toList());
    }

    private static Stuck describe(Job job) {
        String reason =
                job.state() == Job.State.CLAIMED ? "The process that claimed it ended or stalled" : job.reason();
        return new Stuck(job.id(), job.state(), job.at(), job.attempts(), reason);
    }

    private static String text(Recovery recovery) {
        if (recovery.stuck() == 0) {
            return "Nothing has failed or stalled.";
        }
        List<String> items = recovery.items().stream()
                .map(item -> item.id() + " " + item.state().name().toLowerCase(Locale.ROOT) + ": " + item.reason())
                .toList();
        return recovery.stuck() + " stuck, " + recovery.retried() + " queued again." + Bullets.of(items);
    }
}
