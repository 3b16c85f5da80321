package dev.gearloop.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.stub.PluginContract;
import dev.gearloop.stub.StubHarness;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PackagedMemoryIT extends PluginContract {
    @Override
    protected StubHarness stub() {
        return StubHarness.ofJar(Path.of("target/plugin-memory.jar"));
    }

    @Override
    protected void exercise(StubHarness stub) {
        MemoryFixture.remember(stub.main(), "Tea at four");
        stub.main().value("memory_sync", "{}");
    }

    @Test
    void preferenceIsLearntRecalledAndCorrected() {
        try (StubHarness stub = stub()) {
            stub.model()
                    .replies("Noted")
                    .answersPlugin(Proposals.proposes("add", "User", "The team deploys on Fridays"));
            stub.session("first").say("We deploy on Fridays");
            stub.tick();
            stub.restart();
            stub.advance(Duration.ofHours(1));
            stub.model()
                    .replies("Changed")
                    .answersPlugin(Proposals.proposes("supersede", "User", "The team deploys on Mondays"));
            stub.session("second").say("We now deploy on Mondays");
            assertThat(stub.model().requests().get(1).text()).contains("fact: The team deploys on Fridays");
            stub.tick();
            stub.restart();
            stub.model().replies("On Mondays");
            stub.session("third").say("When do we deploy?");
            assertThat(stub.model().requests().get(2).text())
                    .contains("The team deploys on Mondays")
                    .doesNotContain("Friday");
            JsonNode id = stub.main()
                    .value("memory_search", Map.of("query", "deploy", "layer", "semantic"))
                    .at("/hits/0/id");
            assertThat(MemoryFixture.texts(
                            stub.main().value("memory_get", Map.of("id", id)).path("history")))
                    .containsExactly("The team deploys on Fridays");
        }
    }
}
