package dev.gearloop.memory.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.api.SessionService;
import dev.gearloop.api.Turn;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.MemoryPluginFactory;
import dev.gearloop.stub.StubHarness;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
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

    @Test
    void sessionOfWhichAMinimalServiceSaysNothingIsShownToNobody() throws IOException {
        Turn turn = new Turn(
                "one", List.of(new Turn.Message(Turn.Speaker.USER, "Zeppelin is a customer's", Instant.EPOCH)));
        SessionService.Saved saved = new SessionService.Saved() {
            @Override
            public Path workingDirectory() {
                return folder.resolve("app");
            }

            @Override
            public List<Turn> turns() {
                return List.of(turn);
            }
        };
        SessionService minimal = new SessionService() {
            @Override
            public List<String> list() {
                return List.of("unknown", "customer");
            }

            @Override
            public Optional<SessionService.Saved> read(String id) {
                return Optional.of(saved);
            }
        };

        try (StubHarness embedder = StubHarness.builder()
                .plugin(new MemoryPluginFactory())
                .host(host -> host.service(SessionService.class, minimal))
                .build()) {
            embedder.model().routes();
            embedder.confined("customer", "acme").start();
            embedder.tick();

            assertThat(search(session(embedder, "ordinary"), "zeppelin")).isEmpty();
            assertThat(search(embedder.confined("customer", "acme"), "zeppelin"))
                    .hasSize(1);
        }
    }
}
