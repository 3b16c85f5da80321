package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.Proposals;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArchiveTest extends MemoryFixture {
    @BeforeEach
    void letAnEpisodeGrowOld() {
        main.endTurn("The zeppelin has landed", "Good");
        stub.model().answersPlugin(Proposals.NONE);
        tickAfter(Duration.ofDays(181));
    }

    @Test
    void oldEpisodeLeavesPlainSearches() {
        assertThat(search(main, "zeppelin")).isEmpty();
    }

    @Test
    void oldEpisodeIsFoundOnRequest() {
        assertThat(searchWith(Map.of("query", "zeppelin", "archived", true))).contains("The zeppelin has landed");
    }

    @Test
    void searchByDateReachesTheArchive() {
        assertThat(searchWith(Map.of("query", "zeppelin", "since", "2027-01-01")))
                .contains("The zeppelin has landed");
    }
}
