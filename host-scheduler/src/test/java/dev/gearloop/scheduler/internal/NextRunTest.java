package dev.gearloop.scheduler.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class NextRunTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    private static Instant after(Schedule schedule, String now) {
        return NextRun.after(schedule, Instant.parse(now), Instant.parse(now)).orElseThrow();
    }

    @Test
    void intervalKeepsItsRhythmAfterMissedRuns() {
        Instant due = Instant.parse("2027-01-04T08:00:00Z");
        assertThat(NextRun.after(new Schedule.Every(Duration.ofHours(1)), due, due.plusSeconds(9_000)))
                .contains(Instant.parse("2027-01-04T11:00:00Z"));
    }

    @Test
    void oneShotHasNoNextRun() {
        assertThat(NextRun.after(new Schedule.At(Instant.EPOCH), Instant.EPOCH, Instant.EPOCH))
                .isEmpty();
    }

    @Test
    void skippedTimeFiresAtTheEndOfTheGap() {
        assertThat(after(new Schedule.Daily(LocalTime.of(2, 30), NEW_YORK), "2026-03-08T04:00:00Z"))
                .isEqualTo("2026-03-08T07:00:00Z");
    }

    @Test
    void repeatedTimeFiresOnce() {
        assertThat(after(new Schedule.Daily(LocalTime.of(1, 30), NEW_YORK), "2026-11-01T05:30:00Z"))
                .isEqualTo("2026-11-02T06:30:00Z");
    }

    @Test
    void hourlyCronFiresInBothRepeatedHours() {
        assertThat(after(new Schedule.Cron("30 * * * *", NEW_YORK), "2026-11-01T05:30:00Z"))
                .isEqualTo("2026-11-01T06:30:00Z");
    }

    @Test
    void cronWithADayAndAWeekdayFiresOnEither() {
        assertThat(after(new Schedule.Cron("0 0 20 * 5", ZoneOffset.UTC), "2027-01-04T00:00:00Z"))
                .isEqualTo("2027-01-08T00:00:00Z");
    }

    @Test
    void leapDayIsFoundYearsAhead() {
        assertThat(after(new Schedule.Cron("0 0 29 2 *", ZoneOffset.UTC), "2028-03-01T00:00:00Z"))
                .isEqualTo("2032-02-29T00:00:00Z");
    }
}
