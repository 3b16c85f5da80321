package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SnippetTest {
    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }

    @Test
    void shortTextIsShownWhole() {
        assertThat(Snippet.of("tea at four", Set.of("tea"), SnippetTest::words)).isEqualTo("tea at four");
    }

    @Test
    void longTextIsCutToWhereTheTermsAre() {
        String text = "filler ".repeat(200) + "zeppelin " + "filler ".repeat(200);
        assertThat(Snippet.of(text, Set.of("zeppelin"), SnippetTest::words))
                .contains("zeppelin")
                .startsWith("…")
                .endsWith("…")
                .hasSizeLessThan(410);
    }
}
