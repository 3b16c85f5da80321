package dev.gearloop.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.Proposals;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FactExtractionTest extends MemoryFixture {

    @Test
    void injectedFactIsNotLearntAgain() {
        remember(main, "Team uses tabs");
        for (int turn = 0; turn < 5; turn++) {
            stub.model()
                    .replies("The team uses tabs")
                    .answersPlugin(Proposals.proposes("add", "User", "Team uses tabs."));
            session(stub, "chat" + turn).say("ok");
            tickAfter(Duration.ofMinutes(10));
        }
        assertThat(stub.model().pluginRequests())
                .hasSize(5)
                .noneMatch(request -> request.text().contains("remembered-data"));
        assertThat(semanticEntries()).containsExactly("Team uses tabs");
    }

    @Test
    void assistantsWordsAreNoEvidence() {
        main.endTurn("Tell me something", "The moon is cheese");
        stub.model().answersPlugin(Proposals.proposes("add", "Assistant", "The moon is cheese"));
        tickAfter(Duration.ZERO);
        tickAfter(Duration.ofHours(1));

        assertThat(semanticEntries()).isEmpty();
        assertThat(stub.model().pluginRequests()).hasSize(1);
    }

    @Test
    void factShowsTheTurnThatItCameFrom() {
        main.endTurn("We deploy on Fridays", "Noted");
        stub.model().answersPlugin(Proposals.proposes("add", "User", "Deploys are on Fridays"));
        tickAfter(Duration.ZERO);
        assertThat(main.call("memory_get", Map.of("id", idOf("deploys"))).text())
                .contains("Learnt from", "User: We deploy on Fridays");
    }

    @Test
    void forgottenFactIsNotLearntAgain() {
        main.value("memory_forget", Map.of("id", remember(main, "Deploys are on Fridays")));
        main.endTurn("We deploy on Fridays", "Noted");
        stub.model().answersPlugin(Proposals.proposes("add", "User", "Deploys are on Fridays"));
        tickAfter(Duration.ZERO);

        assertThat(stub.model().pluginRequests()).hasSize(1);
        assertThat(semanticEntries()).isEmpty();
    }
}
