package dev.gearloop.memory.entry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MessageSplitterTest {
    @Test
    void shortMessageStaysExactlyAsItIs() {
        assertThat(MessageSplitter.pieces(" Hello\n")).containsExactly(" Hello\n");
    }

    @Test
    void longMessageIsCutBetweenParagraphs() {
        String first = "One. ".repeat(140).strip();
        String second = "Two. ".repeat(140).strip();
        assertThat(MessageSplitter.pieces(first + "\n\n" + second)).containsExactly(first, second);
    }

    @Test
    void textWithoutSpacesLosesNoCharacter() {
        String text = "a" + "🎉".repeat(1_200);
        List<String> pieces = MessageSplitter.pieces(text);
        assertThat(String.join("", pieces)).isEqualTo(text);
        assertThat(pieces).noneMatch(piece -> Character.isLowSurrogate(piece.charAt(0)));
    }
}
