package dev.gearloop.scheduler.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doThrow;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SchedulerTest extends SchedulerFixture {

    @Test
    void departuresSayWhyTasksLeftAndOutliveTheStore() throws IOException {

        JsonNode id = value("schedule_create", DAILY).get("id");
        value("schedule_update", "{\"id\":" + id + ",\"title\":\"Papers\"}");
        value("schedule_delete", "{\"id\":" + id + "}");
        value("schedule_create", SOON);
        scheduler.removeTasksOf("main");
        assertThat(scheduler.catalog()).isEmpty();
        Files.delete(home.resolve("storages/schedule.json"));
        assertThat(scheduler.departures())
                .extracting(left -> left.task().title() + " " + left.reason())
                .containsExactly("News EDITED", "Papers DELETED", "Soon SESSION_STOPPED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{broken", "", "{\"unit\":{\"name\":\"schedule\",\"version\":2}}"})
    void unreadableStoreIsReportedAndNeverRewritten(String content) throws IOException {
        Path store = Files.writeString(
                Files.createDirectory(home.resolve("storages")).resolve("schedule.json"), content);
        assertThat(call("schedule_create", SOON).text()).contains("schedule_store", "schedule.json");
        assertThat(store).hasContent(content);
    }

    @Test
    void sessionThatTakesNoDeliveriesCannotSchedule() {
        assertThat(host.session("foreign").open().call("schedule_create", SOON).text())
                .contains("cannot_deliver");
    }

    @Test
    void newTimeKeepsTheTasksZone() throws IOException {

        JsonNode id = value("schedule_create", DAILY).get("id");
        assertThat(value("schedule_update", "{\"id\":" + id + ",\"daily\":{\"time\":\"10:00\"}}")
                        .path("timeZone")
                        .asString())
                .isEqualTo("UTC");
    }

    @Test
    void taskIsNotStoredIfItsSessionCannotBeSaved() throws IOException {
        doThrow(new IOException("No space left")).when(sessions).save(any());

        assertThat(call("schedule_create", SOON).text()).contains("No space left");
        assertThat(scheduler.catalog()).isEmpty();
    }

    @Test
    void tornDepartureDoesNotHideTheNext() throws IOException {
        JsonNode id = value("schedule_create", DAILY).get("id");
        Files.writeString(home.resolve("storages/schedule-departures.jsonl"), "{\"version\":1,\"sess");
        value("schedule_delete", "{\"id\":" + id + "}");
        assertThat(scheduler.departures())
                .extracting(ScheduleService.Departure::reason)
                .containsExactly(ScheduleService.Reason.DELETED);
    }

    @Test
    void erasureLeavesNothingOfACustomersTasks() throws IOException {
        HostSession customer = host.session("theirs")
                .confinedTo("customer-1")
                .acceptingDeliveries()
                .open();
        String id = ((ToolResult.Success) customer.call("schedule_create", SOON))
                .value()
                .path("id")
                .asString();
        customer.call("schedule_update", "{\"id\":\"" + id + "\",\"prompt\":\"Look again\"}");
        value("schedule_create", DAILY);
        assertThat(scheduler.departures()).hasSize(1);

        host.erase("customer-1");

        assertThat(scheduler.catalog()).extracting(ScheduledTask::title).containsExactly("News");
        assertThat(home.resolve("storages/schedule-departures.jsonl")).content().doesNotContain("Look");
    }
}
