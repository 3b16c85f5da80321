package dev.gearloop.memory.remember;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EntryEditorTest extends MemoryFixture {
    @Test
    void forgettingNamesEntriesThatSayMuchTheSame() {
        String id = remember(main, "The vault code is on the fridge");
        String other = remember(main, "The vault code is on the fridge door");
        assertThat(main.value("memory_forget", Map.of("id", id)).path("related").toString())
                .isEqualTo("[\"" + other + "\"]");
    }

    @Test
    void pinCanBeTakenOffAgain() {
        String id = remember(main, "Tea at four");
        main.value("memory_pin", Map.of("id", id, "pinned", true));
        assertThat(main.call("memory_get", Map.of("id", id)).text()).contains("pinned");

        main.value("memory_pin", Map.of("id", id, "pinned", false));
        assertThat(main.call("memory_get", Map.of("id", id)).text()).doesNotContain("pinned");
    }
}
