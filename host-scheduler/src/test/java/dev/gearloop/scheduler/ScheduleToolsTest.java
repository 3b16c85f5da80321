package dev.gearloop.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Retention;
import dev.gearloop.host.HostSession;
import dev.gearloop.support.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ScheduleToolsTest extends SchedulerFixture {

    @Test
    void everyKnownCaseFiresAtItsInstants() throws IOException {

        JsonNode cases = Json.MAPPER.readTree(getClass().getResourceAsStream("/schedule-next.json"));
        assertThat(cases.size()).isGreaterThan(20);
        for (JsonNode row : cases) {
            String request =
                    row.get("rule").asObject().set("from", row.get("from")).toString();
            assertThat(value("schedule_preview", request).get("next").toString())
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
        assertThat(call("schedule_preview", "{" + selector + "}").text().replace('\n', ','))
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
        assertThat(call("schedule_create", "{\"title\":\"a\",\"prompt\":\"b\"," + selector + "}")
                        .text())
                .contains(expected);
    }

    @Test
    void privateTaskIsListedElsewhereWithoutItsWords() {
        HostSession owner = host.session("private")
                .workingDirectory(home.resolve("employer"))
                .restrictedTo(Retention.LOCAL)
                .acceptingDeliveries()
                .open();
        owner.call("schedule_create", DAILY);

        JsonNode elsewhere = value("schedule_list", "{}");

        assertThat(elsewhere.path("tasks")).hasSize(1);
        assertThat(elsewhere.toString()).doesNotContainIgnoringCase("news");
        assertThat(owner.call("schedule_list", "{}").text()).contains("News");
    }
}
