package dev.gearloop.memory.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.Entries;
import dev.gearloop.memory.entry.Partition;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobTest {
    private static final Instant NOW = Entries.AT;

    private final Job job =
            new Job("a", Partition.GLOBAL, true, List.of("a"), NOW, Job.State.WAITING, NOW, 0, "", null, null);

    @Test
    void pauseGrowsWithEachFailure() {
        Job once = job.failed("busy", NOW);
        Job twice = once.failed("busy", NOW);

        assertThat(once.isReady(NOW.plusSeconds(299))).isFalse();
        assertThat(once.isReady(NOW.plusSeconds(300))).isTrue();
        assertThat(twice.isReady(NOW.plusSeconds(3_599))).isFalse();
        assertThat(twice.isReady(NOW.plusSeconds(3_600))).isTrue();
    }

    @Test
    void thirdFailureIsFinal() {
        assertThat(job.failed("a", NOW).failed("b", NOW).failed("c", NOW).isOpen())
                .isFalse();
    }

    @Test
    void claimOfALivingProcessStallsAfterAQuarterOfAnHour() {
        Job claimed = job.claimed(NOW);
        assertThat(claimed.isStalled(NOW.plus(Duration.ofMinutes(15)))).isFalse();
        assertThat(claimed.isStalled(NOW.plus(Duration.ofMinutes(16)))).isTrue();
    }

    @Test
    void givingAJobBackCountsNoAttempt() {
        assertThat(job.claimed(NOW).released(NOW)).isEqualTo(job);
    }
}
