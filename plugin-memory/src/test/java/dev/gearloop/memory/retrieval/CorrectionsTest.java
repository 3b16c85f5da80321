package dev.gearloop.memory.retrieval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.Entries;
import dev.gearloop.memory.entry.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CorrectionsTest {
    private static Entry superseding(String id, String earlier) {
        return Entries.entry(id, "text").with(Entry.SUPERSEDES, earlier);
    }

    private static Corrections of(Entry... entries) {
        return new Corrections(List.of(entries));
    }

    @Test
    void chainLeavesItsLastEntryCurrent() {
        assertThat(of(superseding("b", "a"), superseding("c", "b")).hidden()).containsOnly("a", "b");
    }

    @Test
    void circleLeavesOneEntryCurrentInAnyOrder() {
        List<Entry> circle =
                new ArrayList<>(List.of(superseding("a", "c"), superseding("b", "a"), superseding("c", "b,old")));
        for (int turn = 0; turn < circle.size(); turn++) {
            Collections.rotate(circle, 1);
            assertThat(new Corrections(circle).hidden()).containsOnly("a", "b", "old");
        }
    }

    @Test
    void laterCorrectionHidesAWholeCircle() {
        assertThat(of(superseding("a", "b"), superseding("b", "a"), superseding("new", "a"))
                        .hidden())
                .containsOnly("a", "b");
    }

    @Test
    void forgettingTheSurvivorDoesNotBringBackItsRival() {
        assertThat(of(superseding("a", "b"), superseding("b", "a").with(Entry.FORGOTTEN, "now"))
                        .hidden())
                .containsOnly("a", "b");
    }

    @Test
    void conflictIsBetweenTheLatestVersionsOfTwoCorrections() {
        assertThat(of(superseding("b", "a"), superseding("c", "a"), superseding("d", "c"))
                        .conflicts())
                .containsExactly(Set.of("b", "d"));
    }

    @Test
    void forgettingOneSideEndsAConflict() {
        assertThat(of(superseding("b", "a"), superseding("c", "a").with(Entry.FORGOTTEN, "now"))
                        .conflicts())
                .isEmpty();
    }
}
