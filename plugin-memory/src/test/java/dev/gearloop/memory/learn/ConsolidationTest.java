package dev.gearloop.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.Proposals;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConsolidationTest extends MemoryFixture {
    @Test
    void modelThatFailsTwiceStillGivesOneEntry() {
        main.endTurn("We deploy on Fridays", "Noted");
        stub.model()
                .failsPlugin("overloaded")
                .answersPlugin("{\"operations\":[{\"action\":\"erase\"}]}")
                .answersPlugin(Proposals.proposes("add", "User", "Deploys are on Fridays"));

        tickAfter(Duration.ZERO);
        assertThat(main.call("memory_recover", "{}").text()).contains("retrying", "overloaded");
        tickAfter(Duration.ofMinutes(10));
        assertThat(main.call("memory_recover", "{}").text()).contains("does not fit the schema");
        tickAfter(Duration.ofHours(1));
        assertThat(semanticEntries()).containsExactly("Deploys are on Fridays");
    }

    @Test
    void hugeMessageIsCutToFitOneRequest() {
        main.endTurn("A very long paste. ".repeat(270_000), "Noted");
        tickAfter(Duration.ZERO);
        assertThat(stub.model().pluginRequests())
                .singleElement()
                .matches(request -> request.text().length() < 30_000);
    }

    @Test
    void endlessFailureStopsAfterThreeAttempts() {
        failForGood();
        assertThat(stub.model().pluginRequests()).hasSize(3);
        assertThat(status()).contains("1 failed", "memory_recover");
    }

    @Test
    void failedTurnCanBeRetriedByHand() {
        failForGood();
        assertThat(main.value("memory_recover", Map.of("retry", true))
                        .path("retried")
                        .asInt())
                .isEqualTo(1);
        stub.model().answersPlugin(Proposals.NONE);

        assertThat(main.value("memory_consolidate", "{}").path("turns").asInt()).isEqualTo(1);
        assertThat(status()).contains("healthy", "Queue: empty");
    }

    @Test
    void turnThatDoesNotFitIntoARequestGoesIntoTheNext() {
        main.endTurn("First paste. ".repeat(1_200), "Noted");
        stub.advance(Duration.ofSeconds(1));
        main.endTurn("Second paste. ".repeat(1_200), "Noted");
        stub.model().answersPlugin(Proposals.NONE).answersPlugin(Proposals.NONE);

        assertThat(main.value("memory_consolidate", "{}").path("turns").asInt()).isEqualTo(2);
        assertThat(stub.model().pluginRequests())
                .extracting(request -> request.text().contains("Second paste"))
                .containsExactly(false, true);
    }

    private void failForGood() {
        main.endTurn("We deploy on Fridays", "Noted");
        IntStream.range(0, 6).forEach(round -> tickAfter(Duration.ofHours(2)));
    }
}
