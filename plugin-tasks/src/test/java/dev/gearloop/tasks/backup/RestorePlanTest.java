package dev.gearloop.tasks.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Schedule;
import dev.gearloop.taskformat.TaskJson;
import dev.gearloop.tasks.model.BackupFile;
import dev.gearloop.tasks.model.LastSeenState;
import dev.gearloop.tasks.model.LiveSchedule;
import dev.gearloop.tasks.model.State;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.model.TaskRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RestorePlanTest {
    private static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");
    private static final TaskRecord HOURLY = record(new Schedule.Every(Duration.ofHours(1)), NOW);
    private static final Optional<LiveSchedule> NOTHING_SCHEDULED =
            Optional.of(new LiveSchedule(List.of(), Map.of(), Map.of()));

    private static TaskRecord record(Schedule schedule, Instant next) {
        return TaskRecord.of(TaskJson.write("id", "News", "Read it", schedule, next));
    }

    private static Survey survey(
            TaskRecord record, State written, Optional<LiveSchedule> live, Map<String, LastSeenState> lastSeen) {
        BackupFile file = new BackupFile("news.json", "", written.label(), record, Optional.empty());
        Optional<String> error = live.isPresent() ? Optional.empty() : Optional.of("unreadable");
        return new Survey(
                Task.survey(live, List.of(file), lastSeen, Set.of(), Map.of(), NOW),
                List.of(),
                live,
                error,
                lastSeen,
                NOW);
    }

    private static Survey lost(TaskRecord record, State written) {
        return survey(record, written, NOTHING_SCHEDULED, Map.of(record.key(), new LastSeenState(State.ACTIVE, 0)));
    }

    @Test
    void taskThatThisMachineLostIsCreated() {
        assertThat(RestorePlan.of(lost(HOURLY, State.ACTIVE), RestorePlan.lostHere())
                        .toCreate())
                .extracting(Task::record)
                .containsExactly(HOURLY);
    }

    @Test
    void otherMachinesTaskIsNotLostHere() {
        Survey survey = survey(HOURLY, State.ACTIVE, NOTHING_SCHEDULED, Map.of());
        assertThat(RestorePlan.of(survey, RestorePlan.lostHere()).toCreate()).isEmpty();
    }

    @Test
    void deletedTaskIsCreatedOnlyByName() {
        Survey survey = lost(HOURLY, State.DELETED);
        assertThat(RestorePlan.of(survey, Task::isRestorable).toCreate()).isEmpty();
        assertThat(RestorePlan.of(survey, RestorePlan.named(HOURLY.key())).toCreate())
                .extracting(Task::record)
                .containsExactly(HOURLY);
    }

    @Test
    void pausedTaskIsRefusedEvenByName() {
        RestorePlan plan = RestorePlan.of(lost(HOURLY, State.PAUSED), RestorePlan.named(HOURLY.key()));
        assertThat(plan.toCreate()).isEmpty();
        assertThat(plan.refused()).singleElement().asString().contains("Resume");
    }

    @Test
    void oneShotInThePastIsRefused() {
        Survey survey = lost(record(new Schedule.At(NOW), NOW), State.ACTIVE);
        assertThat(RestorePlan.of(survey, RestorePlan.lostHere()))
                .isEqualTo(new RestorePlan(List.of(), List.of(), List.of("News: Its time has passed.")));
    }

    @Test
    void nothingIsCreatedWhileTheSchedulerCannotBeRead() {
        Survey survey = survey(HOURLY, State.PENDING, Optional.empty(), Map.of());
        assertThat(RestorePlan.of(survey, task -> true).toCreate()).isEmpty();
    }
}
