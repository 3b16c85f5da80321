package dev.gearloop.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SchedulerTest extends HarnessFixture {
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
    void everyKnownCaseFiresAtItsInstants() throws IOException {
        Harness harness = start();
        JsonNode cases = Json.MAPPER.readTree(getClass().getResourceAsStream("/schedule-next.json"));
        assertThat(cases.size()).isGreaterThan(20);
        for (JsonNode row : cases) {
            String request =
                    row.get("rule").asObject().set("from", row.get("from")).toString();
            assertThat(value(harness, "schedule_preview", request).get("next").toString())
                    .as(row.get("case").asString())
                    .isEqualTo(row.get("next").toString());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "cron":{"expression":"30 1 * * *","time_zone":"America/New_York"},"from":"2026-11-01T04:00Z"     | 2026-11-01T05:30:00.000Z,2026-11-02T06:30
            "cron":{"expression":"30 2 * * *","time_zone":"america/new_york"},"from":"2026-03-08T04:00Z"     | 2026-03-08T07:00:00.000Z,2026-03-09T06:30
            "cron":{"expression":"*/15 * * * *","time_zone":"America/New_York"},"from":"2026-11-01T05:40Z"   | 2026-11-01T05:45:00.000Z,2026-11-01T06:00
            "cron":{"expression":"@daily"}                                                                   | 2027-01-04T23:00
            "cron":{"expression":" 0 9 * FEB sun-tue "}                                                      | 2027-02-01T08:00:00.000Z,2027-02-02T08:00:00.000Z,2027-02-07
            "cron":{"expression":"5/20 9 * * fri-mon"}                                                       | 2027-01-04T08:05:00.000Z,2027-01-04T08:25
            "weekly":{"time":"9:00","weekdays":"mon-fri"},"from":"2027-01-08 12:00"                          | 2027-01-11T08:00
            "weekly":{"time":"5 pm","weekdays":["Sunday"]}                                                   | 2027-01-10T16:00
            "at":{"date":"2027-07-01","time":"09:00:00"}                                                     | 2027-07-01T07:00
            "at":"2027-07-01T09:00:00.5+05:30"                                                               | 2027-07-01T03:30:00.500Z
            "every_seconds":90                                                                               | 2027-01-04T08:01:30.000Z,2027-01-04T08:03
            """)
    void whatPeopleTypeIsUnderstood(String selector, String expected) throws IOException {
        assertThat(call(start(), "schedule_preview", "{" + selector + "}")
                        .text()
                        .replace('\n', ','))
                .startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "cron":{"expression":"0 0 30 2 *"}                   | invalid_rule): This schedule never fires
            "cron":{"expression":"0 0 * *"}                      | five fields
            "cron":{"expression":"61 * * * *"}                   | invalid_rule
            "cron":{"expression":"*/0 * * * *"}                  | invalid_rule
            "daily":{"time":"25:00"}                             | not a time of day
            "daily":{"time":"9:00","time_zone":"Europe/Berln"}   | did you mean 'Europe/Berlin'
            "weekly":{"time":"9:00","weekdays":[]}               | does not name weekdays
            "every_seconds":59                                   | frequency_too_high
            "after_seconds":9000000000000000000                  | time_out_of_range
            "at":"2020-01-01T00:00:00Z"                          | not_future
            "after_seconds":5,"every_seconds":60                 | invalid_selector
            """)
    void theImpossibleIsRefusedWithItsCause(String selector, String expected) throws IOException {
        assertThat(call(start(), "schedule_create", "{\"title\":\"a\",\"prompt\":\"b\"," + selector + "}")
                        .text())
                .contains(expected);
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
    void taskRunsInTheFolderInWhichItWasMadeAndOnlyWithAModel() throws IOException {
        Harness harness = start();
        open(harness);
        harness.host()
                .session("main")
                .workingDirectory(home.resolve("project"))
                .acceptingDeliveries()
                .open()
                .call("schedule_create", SOON);
        routes = List.of();
        pass(harness, Duration.ofMinutes(2));
        assertThat(task(harness).has("lastRun")).isFalse();
        routes = List.of("scripted");
        calls("where", 0);
        replies("Seen");
        pass(harness, Duration.ZERO);
        assertThat(requests.get(1).history().get(2).text()).contains("project");
        assertThat(task(harness).path("status").asString()).isEqualTo("inactive");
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
    void departuresSayWhyTasksLeftAndOutliveTheStore() throws IOException {
        Harness harness = start();
        JsonNode id = value(harness, "schedule_create", DAILY).get("id");
        value(harness, "schedule_update", "{\"id\":" + id + ",\"title\":\"Papers\"}");
        value(harness, "schedule_delete", "{\"id\":" + id + "}");
        value(harness, "schedule_create", SOON);
        harness.stop("main");
        assertThat(harness.schedule().catalog()).isEmpty();
        Files.delete(home.resolve("storages/schedule.json"));
        assertThat(start().schedule().departures())
                .extracting(left -> left.task().title() + " " + left.reason())
                .containsExactly("News EDITED", "Papers DELETED", "Soon SESSION_STOPPED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{broken", "", "{\"unit\":{\"name\":\"schedule\",\"version\":2}}"})
    void unreadableStoreIsReportedAndNeverRewritten(String content) throws IOException {
        Path store = Files.writeString(
                Files.createDirectory(home.resolve("storages")).resolve("schedule.json"), content);
        assertThat(call(start(), "schedule_create", SOON).text()).contains("schedule_store", "schedule.json");
        assertThat(store).hasContent(content);
    }

    @Test
    void sessionThatTakesNoDeliveriesCannotSchedule() {
        assertThat(start().host()
                        .session("foreign")
                        .open()
                        .call("schedule_create", SOON)
                        .text())
                .contains("cannot_deliver");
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

    @Test
    void newTimeKeepsTheTasksZone() throws IOException {
        Harness harness = start();
        JsonNode id = value(harness, "schedule_create", DAILY).get("id");
        assertThat(value(harness, "schedule_update", "{\"id\":" + id + ",\"daily\":{\"time\":\"10:00\"}}")
                        .path("timeZone")
                        .asString())
                .isEqualTo("UTC");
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
