package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EntryLookupTest extends MemoryFixture {
    @Test
    void correctionShowsTheVersionThatItReplaced() {
        String id = correct(remember(main, "We deploy on Fridays"), "We now deploy on Mondays");
        assertThat(texts(main.value("memory_get", Map.of("id", id)).path("history")))
                .containsExactly("We deploy on Fridays");
    }

    @Test
    void replacedVersionIsShownAsSuperseded() {
        String old = remember(main, "We deploy on Fridays");
        correct(old, "We now deploy on Mondays");
        assertThat(main.value("memory_get", Map.of("id", old)).path("status").asString())
                .isEqualTo("superseded");
    }

    @Test
    void idMayComeInRecallsBrackets() {
        String id = remember(main, "Tea at four");
        assertThat(main.call("memory_get", Map.of("id", "[" + id + "]")).text()).contains("Tea at four");
    }
}
