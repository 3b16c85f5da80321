package dev.gearloop.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.Proposals;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OverlapMergerTest extends MemoryFixture {
    @Test
    void oldOverlappingFactsAreMerged() {
        remember(main, "Backups run nightly");
        remember(main, "Backups run to the NAS");
        stub.model().answersPlugin(Proposals.proposes("merge", "User", "Backups run nightly to the NAS"));
        tickAfter(Duration.ofDays(8));
        assertThat(semanticEntries()).containsExactly("Backups run nightly to the NAS");
    }

    @Test
    void recentFactsAreLeftAlone() {
        remember(main, "Backups run nightly");
        remember(main, "Backups run to the NAS");
        tickAfter(Duration.ofDays(6));
        assertThat(stub.model().pluginRequests()).isEmpty();
    }
}
