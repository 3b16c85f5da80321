package dev.gearloop.memory.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.Proposals;
import dev.gearloop.stub.ScriptedModel;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ModelFallbackTest extends MemoryFixture {
    @BeforeEach
    void learnWhileThePreferredModelFails() {
        stub.model()
                .routes("big", "small")
                .failsPlugin("no credit")
                .answersPlugin(Proposals.proposes("add", "User", "Deploys are on Fridays"));
        stub.restartWith("memory.model", "small");
        stub.restartWith("memory.maxModelCallsPerDay", "2");
        main.endTurn("We deploy on Fridays", "Noted");
        tickAfter(Duration.ZERO);
    }

    @Test
    void nextModelIsAskedAfterThePreferredOne() {
        assertThat(stub.model().pluginRequests())
                .extracting(ScriptedModel.Request::route)
                .containsExactly("small", "big");
    }

    @Test
    void workWaitsOnceTheDaysCallsAreUsed() {
        main.endTurn("Tea at four", "Noted");
        tickAfter(Duration.ofHours(1));

        assertThat(stub.model().pluginRequests()).hasSize(2);
        assertThat(main.value("memory_status", "{}").path("queue").toString())
                .contains("\"waiting\":1", "2 model calls are used");
    }
}
