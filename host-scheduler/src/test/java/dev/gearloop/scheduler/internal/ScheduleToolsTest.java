package dev.gearloop.scheduler.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Retention;
import dev.gearloop.host.HostSession;
import dev.gearloop.support.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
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
            "cron":"0 9 L * *"                       | 2027-01-31T08:00:00.000Z,2027-02-28T08:00
            "cron":"0 9 ? * mon#1 UTC"               | 2027-01-04T09:00:00.000Z,2027-02-01T09:00
            "cron":"0 9 * * 5L"                      | 2027-01-29T08:00:00.000Z,2027-02-26T08:00
            "cron":"0 9 * * 1#5"                     | 2027-03-29T07:00
            "cron":"0 9 15,L * *"                    | 2027-01-15T08:00:00.000Z,2027-01-31T08:00
            "cron":"0 9 * * sat"                     | 2027-01-09T08:00
            "daily":"9:30"                           | 2027-01-04T08:30
            "daily":"9.30 p.m. America/New_York"     | 2027-01-05T02:30
            "daily":"1730"                           | 2027-01-04T16:30
            "daily":"17h30"                          | 2027-01-04T16:30
            "daily":"10"                             | 2027-01-04T09:00
            "daily":"noon"                           | 2027-01-04T11:00
            "weekly":"Fridays at 18:30"              | 2027-01-08T17:30
            "weekly":"tue and thu 9am"               | 2027-01-05T08:00:00.000Z,2027-01-07T08:00
            "at":"tomorrow at 9"                     | 2027-01-05T08:00
            "at":"9am tomorrow"                      | 2027-01-05T08:00
            "at":"17:00"                             | 2027-01-04T16:00
            "at":"8:00"                              | 2027-01-05T07:00
            "at":"Friday 5 pm"                       | 2027-01-08T16:00
            "at":"15.01.2027 9:00"                   | 2027-01-15T08:00
            "at":"January 15th, 2027, 9am UTC"       | 2027-01-15T09:00
            "every_seconds":90                                                                               | 2027-01-04T08:01:30.000Z,2027-01-04T08:03
            """)
    void whatPeopleTypeIsUnderstood(String selector, String expected) throws IOException {
        assertThat(value("schedule_preview", "{" + selector + "}")
                        .path("next")
                        .toString()
                        .replaceAll("[\\[\"]", ""))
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
            "daily":"9:00 PST"                                   | America/Los_Angeles
            "daily":{"time":"9:00","time_zone":"est"}            | America/New_York
            "cron":"0 9 * * 1#6"                                 | second Monday
            "cron":"L 9 * * *"                                   | invalid_rule
            "at":"03/04/2027 9:00"                               | write the year first
            "at":"2027-03-04"                                    | give both
            "daily":"9:00","until":"2027-01-04"                  | before the first run
            "daily":"9:00","max_runs":0                          | 1 or more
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

    @Test
    void ruleIsShownInWordsWithItsNextRunsInLocalTime() {
        assertThat(call("schedule_create", "{\"title\":\"a\",\"prompt\":\"b\",\"cron\":\"30 18 * * 5\"}")
                        .text())
                .contains("Fridays at 18:30; next on Fri 8 Jan 2027 18:30, Fri 15 Jan 2027 18:30");
    }

    @Test
    void secretSettingIsMaskedInAStoredTask() throws IOException {
        host.addSecret("Quokka42Quokka");
        value("schedule_create", DAILY.replace("the news", "Quokka42Quokka"));

        assertThat(scheduler.catalog().get(0).prompt()).isEqualTo("Read ***");
    }

    @Test
    void previewStopsAtTheLimits() {
        assertThat(value("schedule_preview", "{\"daily\":\"10:00\",\"max_runs\":1}")
                        .path("next"))
                .hasSize(1);
        assertThat(value("schedule_preview", "{\"daily\":\"10:00\",\"until\":\"2027-01-05\"}")
                        .path("next"))
                .hasSize(2);
    }

    @Test
    void cronWordThatIsNotKnownIsNamed() {
        assertThat(call("schedule_preview", "{\"cron\":\"0 9 LW * *\"}").text())
                .endsWith("is invalid: LW is not understood");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"daily\":{\"time\":\"5.30 pm Asia/Tokyo\"}}",
                "{\"cron\":{\"expression\":\"30 17 * * * Asia/Tokyo\"}}"
            })
    void zoneMayEndTheFirstField(String rule) {
        assertThat(value("schedule_preview", rule).at("/next/0").asString()).startsWith("2027-01-04T08:30");
    }
}
