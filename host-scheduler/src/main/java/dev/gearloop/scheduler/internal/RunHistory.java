package dev.gearloop.scheduler.internal;

import dev.gearloop.support.Texts;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to a task, apart from its last run.
 *
 * @param earlier the runs before the last, the latest first
 * @param announced the time of the last failure or restore that the user was shown
 * @param briefed the time of the last run that an agent's session was told of
 */
public record RunHistory(
        List<TaskRow.Run> earlier,
        @Nullable Instant restoredAt,
        @Nullable Instant announced,
        @Nullable Instant briefed) {
    static final RunHistory NONE =
            new RunHistory(List.of(), /* restoredAt= */ null, /* announced= */ null, /* briefed= */ null);

    private static final int MAX_EARLIER = 9;
    private static final int MAX_EARLIER_REPLY = 200;

    RunHistory after(TaskRow.@Nullable Run last) {
        Stream<TaskRow.Run> shortened = Stream.ofNullable(last)
                .map(run -> new TaskRow.Run(run.at(), run.outcome(), Texts.oneLine(run.reply(), MAX_EARLIER_REPLY)));
        return new RunHistory(
                Stream.concat(shortened, earlier.stream()).limit(MAX_EARLIER).toList(), restoredAt, announced, briefed);
    }

    RunHistory restored(Instant now) {
        return new RunHistory(earlier, now, announced, briefed);
    }

    RunHistory announcedUpTo(Instant time) {
        return new RunHistory(earlier, restoredAt, time, briefed);
    }

    RunHistory briefedUpTo(Instant time) {
        return new RunHistory(earlier, restoredAt, announced, time);
    }
}
