package dev.gearloop.core.conversation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.core.Harness;
import dev.gearloop.core.HarnessFixture;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.host.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ScheduledTurnsTest extends HarnessFixture {
    private static final String DAILY =
            "{\"title\":\"News\",\"prompt\":\"Read the news\",\"daily\":{\"time\":\"8:30\",\"time_zone\":\"utc\"}}";
    private static final String SOON = "{\"title\":\"Soon\",\"prompt\":\"Look\",\"after_seconds\":60}";

    private ToolResult call(Harness harness, String tool, String arguments) throws IOException {
        return open(harness).session().call(tool, arguments);
    }

    private JsonNode value(Harness harness, String tool, String arguments) throws IOException {
        ToolResult result = call(harness, tool, arguments);
        assertThat(result).isInstanceOf(ToolResult.Success.class);
        return ((ToolResult.Success) result).value();
    }

    private JsonNode task(Harness harness) throws IOException {
        return value(harness, "schedule_list", "{}").at("/tasks/0");
    }

    private void pass(Harness harness, Duration time) {
        now = now.plus(time);
        harness.dispatcher().deliverDue().join();
    }

    @Test
    void missedRunFiresOnceFromOneOfTwoHarnesses() throws IOException {
        Harness first = start();
        value(first, "schedule_create", DAILY);
        now = now.plus(Duration.ofDays(3).plusHours(1));
        String stored = Files.readString(home.resolve("storages/schedule.json"));
        task(first);
        assertThat(home.resolve("storages/schedule.json")).hasContent(stored);
        replies("No news");
        List.of(first, start()).parallelStream()
                .forEach(harness -> harness.dispatcher().deliverDue().join());
        pass(start(), Duration.ofMinutes(30));
        assertThat(requests).hasSize(1);
        assertThat(task(first).toString()).contains("2027-01-08T08:30:00.000Z", "delivered", "No news");
    }

    @Test
    void taskWaitsUntilThereIsAModel() throws IOException {
        Harness harness = start();
        value(harness, "schedule_create", SOON);
        routes = List.of();
        pass(harness, Duration.ofMinutes(2));
        assertThat(task(harness).has("lastRun")).isFalse();

        routes = List.of("scripted");
        replies("Seen");
        pass(harness, Duration.ZERO);
        assertThat(task(harness).path("status").asString()).isEqualTo("inactive");
    }

    @Test
    void taskRunsInTheFolderInWhichItWasMade() throws IOException {
        Harness harness = start();
        open(harness);
        harness.host()
                .session("main")
                .workingDirectory(home.resolve("project"))
                .acceptingDeliveries()
                .open()
                .call("schedule_create", SOON);
        calls("where", 0);
        replies("Seen");
        pass(harness, Duration.ofMinutes(2));
        assertThat(requests.get(1).history().get(2).text()).contains("project");
    }

    @Test
    void stoppingASessionRemovesItsTasks() throws IOException {
        Harness harness = start();
        value(harness, "schedule_create", SOON);
        harness.stop("main");

        assertThat(harness.schedule().catalog()).isEmpty();
        assertThat(start().schedule().departures())
                .extracting(ScheduleService.Departure::reason)
                .containsExactly(ScheduleService.Reason.SESSION_STOPPED);
    }

    @Test
    void taskThatEndsItsProcessIsTriedThreeTimesAndShownAsFailing() throws IOException {
        value(start(), "schedule_create", SOON);
        now = now.plusSeconds(60);
        Path store = home.resolve("storages/schedule.json");
        for (int attempt = 1; attempt <= 3; attempt++) {
            Harness doomed = startBlockedRun();
            byte[] asAKillLeavesIt = Files.readAllBytes(store);
            doomed.close();
            Files.write(store, asAKillLeavesIt);
        }
        Harness harness = start();
        pass(harness, Duration.ofHours(1));
        pass(harness, Duration.ofHours(1));
        assertThat(requests).hasSize(3);
        assertThat(task(harness).toString()).contains("failed", "each of 3 attempts");
        replies("Works now");
        value(harness, "schedule_run", "{\"id\":" + task(harness).get("id") + "}");
        pass(harness, Duration.ZERO);
        assertThat(task(harness).toString()).contains("inactive", "Works now");
    }

    @Test
    void runThatNeverLeftTheMachineIsTriedAgain() throws IOException {
        Harness harness = start();
        value(harness, "schedule_create", SOON);
        fails(ModelFailure.Kind.NOT_SENT);
        replies("Online again");
        pass(harness, Duration.ofMinutes(1));
        assertThat(task(harness).at("/lastRun/outcome").asString()).isEqualTo("retrying");
        pass(harness, Duration.ofMinutes(2));
        assertThat(task(harness).at("/lastRun/reply").asString()).isEqualTo("Online again");
    }

    @Test
    void quittingDuringARunDoesNotDeliverItAgain() throws IOException {
        value(start(), "schedule_create", SOON);
        now = now.plusSeconds(60);
        startBlockedRun().close();
        Harness harness = start();
        pass(harness, Duration.ofHours(1));
        assertThat(requests).hasSize(1);
        assertThat(call(harness, "schedule_list", "{}").text()).contains("failed", "waits for schedule_run");
    }

    private Harness startBlockedRun() {
        script.add(() -> new SynchronousQueue<Models.Reply>().take());
        Harness harness = start();
        CompletableFuture<Void> run = harness.dispatcher().deliverDue();
        await().until(script::isEmpty);
        assertThat(run).isNotDone();
        return harness;
    }
}
