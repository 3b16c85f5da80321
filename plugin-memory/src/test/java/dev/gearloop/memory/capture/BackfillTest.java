package dev.gearloop.memory.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubHarness;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BackfillTest extends MemoryFixture {

    @Test
    void earlierSessionsAreIngestedOnce() {
        try (StubHarness before =
                StubHarness.builder().home(folder.resolve("old")).build()) {
            before.model().replies("Noted");
            session(before, "earlier").say("We deploy on Fridays");
        }
        StubHarness after = machine("old");
        for (int round = 0; round < 2; round++) {
            after.advance(Duration.ofDays(1));
            after.tick();
        }
        assertThat(search(session(after, "now"), "")).containsExactlyInAnyOrder("We deploy on Fridays", "Noted");
    }

    @Test
    void earlierMessageThatWasNotSentIsNotTakenIn() {
        try (StubHarness before =
                StubHarness.builder().home(folder.resolve("old")).build()) {
            before.model().fails("provider down");
            assertThatThrownBy(() -> session(before, "earlier").say("The vault code is 7741"))
                    .hasMessageContaining("provider down");
        }
        StubHarness after = machine("old");
        after.advance(Duration.ofDays(1));
        after.tick();
        assertThat(search(session(after, "now"), "")).isEmpty();
    }
}
