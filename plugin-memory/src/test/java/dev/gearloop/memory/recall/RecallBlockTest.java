package dev.gearloop.memory.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.Entries;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class RecallBlockTest {
    @Test
    void blockWithoutLinesIsLeftOut() {
        assertThat(new RecallBlock(1_000).render()).isEmpty();
    }

    @Test
    void lineThatDoesNotFitLeavesRoomForAShorterOne() {
        RecallBlock block = new RecallBlock(300);
        assertThat(block.offer(RecallLine.notice("x".repeat(300)))).isFalse();
        assertThat(block.offer(RecallLine.notice("short"))).isTrue();
        assertThat(block.render().orElseThrow()).contains("short").hasSizeLessThanOrEqualTo(300);
    }

    @Test
    void blockIsTakenOutOfAMessageAgain() {
        RecallBlock block = new RecallBlock(1_000);
        block.offer(RecallLine.of(new Recalled(Entries.fact(Entries.entry("a", "Tea at four")), ""), ZoneOffset.UTC));
        assertThat(RecallBlock.strip("Hello\n" + block.render().orElseThrow())).isEqualTo("Hello");
    }
}
