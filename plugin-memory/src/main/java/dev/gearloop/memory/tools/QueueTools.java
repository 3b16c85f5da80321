package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.memory.capture.IngestQueue;
import dev.gearloop.memory.capture.Job;
import dev.gearloop.memory.learn.Consolidation;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code memory_consolidate} and {@code memory_recover}. */
public record QueueTools(Memory memory, Handlers handlers) {
    private static final int MAX_LISTED = 20;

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
                .handler(handlers.writing((input, call) -> {
                    Access access = memory.workspaces().of(call.session());
                    access.requireWriter();
                    return new PassLog(memory.context())
                            .run("consolidate", () -> new Consolidation(memory).run(access::reaches, true));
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
                .handler(handlers.reading(this::recovery))
                .render((input, recovery) -> recovery.stuck() == 0
                        ? "Nothing has failed or stalled."
                        : recovery.stuck() + " stuck, " + recovery.retried() + " queued again."
                                + TransferTools.lines(recovery.items().stream()
                                        .map(item -> item.id() + " "
                                                + item.state().name().toLowerCase(Locale.ROOT) + ": " + item.reason())
                                        .toList()))
                .build();
    }

    private Recovery recovery(Recover input, ToolCall call) throws IOException {
        Access access = memory.workspaces().of(call.session());
        access.requireOn();
        IngestQueue queue = new IngestQueue(memory);
        List<Job> stuck = queue.stuck().stream()
                .filter(job -> access.reaches(job.partition()))
                .toList();
        boolean retry = requireNonNullElse(input.retry(), false);
        if (retry) {
            access.requireWriter();
        }
        List<Stuck> listed = stuck.stream()
                .limit(MAX_LISTED)
                .map(job -> new Stuck(
                        job.id(),
                        job.state(),
                        job.at(),
                        job.attempts(),
                        job.state() == Job.State.CLAIMED
                                ? "The process that claimed it ended or stalled"
                                : job.reason()))
                .toList();
        return new Recovery(stuck.size(), retry ? queue.recover(job -> access.reaches(job.partition())) : 0, listed);
    }
}
