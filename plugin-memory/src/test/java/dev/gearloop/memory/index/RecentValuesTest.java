package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecentValuesTest {
    @Test
    void onlyTheValueUnusedForLongestIsMadeAgain() throws IOException {
        RecentValues<String, Boolean> values = new RecentValues<>(2);
        List<String> made = new ArrayList<>();

        for (String key : List.of("a", "b", "a", "c", "a", "b")) {
            values.get(key, () -> made.add(key));
        }

        assertThat(made).containsExactly("a", "b", "c", "b");
    }
}
