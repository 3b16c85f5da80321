package dev.gearloop.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EscapesTest {
    private static String shown(String written) {
        Output output = new Output();
        Escapes escapes = new Escapes(output);
        written.chars().forEach(character -> escapes.accept((char) character));
        return output.read().text();
    }

    @Test
    void coloursAndTitlesAreLeftOut() {
        assertThat(shown("\033[31mred\033[0m\033]0;title\007\n")).isEqualTo("red\n");
    }

    @Test
    void progressLineShowsOnlyItsLastState() {
        assertThat(shown("10% done\r100%\033[K\n")).isEqualTo("100%\n");
    }

    @Test
    void titleThatNeverEndsStopsAtTheLineBreak() {
        assertThat(shown("\033]0;stray\nkept\n")).isEqualTo("kept\n");
    }
}
