package dev.gearloop.scheduler.internal;

import static java.util.stream.Collectors.joining;

import dev.gearloop.support.Texts;
import dev.gearloop.taskformat.RuleWords;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.StringNode;

/** Words the failures and restores that a person should hear of. The lines are for a screen, and never for a model. */
record TaskNews(TaskStore store, Clock clock) {
    private static final int MAX_LISTED = 10;
    private static final int MAX_CAUSE = 300;

    List<String> take() throws IOException {
        if (store.read().values().stream().allMatch(row -> latestNews(row).isEmpty())) {
            return List.of();
        }
        return store.update(edit -> {
            Map<String, TaskRow> rows = edit.rows();
            List<TaskRow> all = List.copyOf(rows.values());
            all.forEach(row -> latestNews(row)
                    .ifPresent(time ->
                            rows.put(row.record().id(), row.with(row.past().announcedUpTo(time)))));
            return Stream.concat(
                            failures(all.stream()
                                            .filter(row -> failedAt(row)
                                                    .filter(time -> isNew(row, time))
                                                    .isPresent())
                                            .toList())
                                    .stream(),
                            restores(all.stream()
                                            .filter(row -> row.past().restoredAt() != null
                                                    && isNew(row, row.past().restoredAt()))
                                            .toList())
                                    .stream())
                    .toList();
        });
    }

    List<String> failures(List<TaskRow> rows) {
        List<String> lines = rows.stream()
                .flatMap(row -> failedAt(row).stream()
                        .map(time -> "The task " + title(row) + " failed on " + RuleWords.moment(time, clock.getZone())
                                + ": " + Texts.oneLine(row.details().failure().orElseThrow(), MAX_CAUSE)
                                + " (schedule_run id=" + row.record().id() + " tries again)"))
                .toList();
        return lines.size() <= MAX_LISTED
                ? lines
                : Stream.concat(
                                lines.stream().limit(MAX_LISTED),
                                Stream.of(lines.size() - MAX_LISTED + " more tasks failed; schedule_list shows them"))
                        .toList();
    }

    Optional<String> restores(List<TaskRow> rows) {
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(Texts.count(rows.size(), "task was", "tasks were") + " restored from the backup: "
                        + rows.stream().limit(MAX_LISTED).map(TaskNews::title).collect(joining(", "))
                        + (rows.size() > MAX_LISTED ? ", …" : ""));
    }

    private static Optional<Instant> latestNews(TaskRow row) {
        return Stream.concat(
                        failedAt(row).stream(), Stream.ofNullable(row.past().restoredAt()))
                .filter(time -> isNew(row, time))
                .max(Comparator.naturalOrder());
    }

    private static Optional<Instant> failedAt(TaskRow row) {
        return row.details().failure().map(cause -> row.runs().get(0).time());
    }

    private static boolean isNew(TaskRow row, Instant time) {
        return row.past().announced() == null || time.isAfter(row.past().announced());
    }

    private static String title(TaskRow row) {
        return StringNode.valueOf(row.record().title()).toString();
    }
}
