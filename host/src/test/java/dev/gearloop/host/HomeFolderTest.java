package dev.gearloop.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeFolderTest {
    private static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");

    @TempDir
    Path folder;

    private boolean claimAt(Instant time) throws IOException {
        return HomeFolder.at(folder)
                .cadence("host", "hourly", Duration.ofHours(1), Clock.fixed(time, ZoneOffset.UTC))
                .claim();
    }

    @Test
    void variableNamesTheHome() {
        assertThat(HomeFolder.from(Map.of("GEARLOOP_HOME", folder.toString())).path())
                .isEqualTo(folder);
    }

    @Test
    void cadenceIsClaimedOncePerInterval() throws IOException {
        assertThat(claimAt(NOW)).isTrue();
        assertThat(claimAt(NOW.plusSeconds(3_599))).isFalse();
        assertThat(claimAt(NOW.plusSeconds(3_600))).isTrue();
    }

    @Test
    void clockThatWasSetBackDoesNotStopTheWork() throws IOException {
        claimAt(NOW);
        assertThat(claimAt(NOW.minusSeconds(1))).isTrue();
    }

    @Test
    void cadenceCannotNameAnotherFolder() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HomeFolder.at(folder).cadence("..", "a", Duration.ZERO, Clock.systemUTC()));
    }
}
