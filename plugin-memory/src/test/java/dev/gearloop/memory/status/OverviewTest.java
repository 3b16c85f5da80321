package dev.gearloop.memory.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OverviewTest extends MemoryFixture {

    @Test
    void mapShowsWhatASessionWasGivenAndWrote() {
        remember(main, "Tea at four");
        StubSession next = session(stub, "next");
        int given = next.start().length();
        remember(next, "Coffee at nine");
        JsonNode map = next.value("memory_map", "{}");
        assertThat(map.at("/session/injected/0/characters").asInt()).isEqualTo(given);
        assertThat(texts(map.at("/session/newestWritten"))).containsExactly("Coffee at nine");
        assertThat(map.at("/store/layers/semantic").asInt()).isEqualTo(2);
    }
}
