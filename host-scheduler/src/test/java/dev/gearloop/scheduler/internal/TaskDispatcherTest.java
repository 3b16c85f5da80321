package dev.gearloop.scheduler.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TaskDispatcherTest extends SchedulerFixture {
    private TaskDispatcher dispatcher;

    @BeforeEach
    void scheduleATask() {
        dispatcher = new TaskDispatcher(scheduler, sessions, clock, problems::add);
        when(sessions.canDeliver()).thenReturn(true);
        value("schedule_create", SOON);
    }

    @AfterEach
    void closeDispatcher() {
        dispatcher.close();
    }

    private String outcomeAfter(Duration time) {
        now = now.plus(time);
        dispatcher.deliverDue().join();
        return value("schedule_list", "{}").at("/tasks/0/lastRun/outcome").asString();
    }

    @Test
    void sessionThatCannotBeOpenedIsTriedAgain() throws IOException {
        RunOutcome reply = new RunOutcome(RunOutcome.Kind.REPLIED, "Done");
        when(sessions.deliver(any()))
                .thenThrow(new IOException("locked"))
                .thenReturn(CompletableFuture.completedFuture(reply));

        assertThat(outcomeAfter(Duration.ofMinutes(1))).isEqualTo("retrying");
        assertThat(outcomeAfter(Duration.ofMinutes(2))).isEqualTo("delivered");
    }

    @Test
    void unreadableStoreIsReportedOnce() throws IOException {
        Files.writeString(home.resolve("storages/schedule.json"), "{broken");
        dispatcher.deliverDue().join();
        dispatcher.deliverDue().join();
        assertThat(problems).singleElement().asString().contains("not delivered", "damaged");
    }

    @Test
    void runWhoseOutcomeCannotBeSavedIsNotRepeated() throws IOException {
        Path store = home.resolve("storages/schedule.json");
        CompletableFuture<RunOutcome> reply = new CompletableFuture<>();
        when(sessions.deliver(any())).thenReturn(reply);
        now = now.plusSeconds(60);
        CompletableFuture<Void> run = dispatcher.deliverDue();
        String claimed = Files.readString(store);

        Files.writeString(store, "{broken");
        reply.complete(new RunOutcome(RunOutcome.Kind.REPLIED, "Done"));
        run.join();
        Files.writeString(store, claimed);
        outcomeAfter(Duration.ofHours(1));

        assertThat(problems).singleElement().asString().contains("Cannot save the outcome");
        verify(sessions).deliver(any());
    }
}
