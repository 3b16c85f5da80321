package dev.gearloop.embeddings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WordPieceTest {
    private static final WordPiece TOKENIZER =
            WordPiece.read(WordPiece.class.getResourceAsStream("/all-minilm-l6-v2-q-tokenizer.json"));

    @Test
    void caseAndAccentsAreDroppedAndPunctuationStandsAlone() {
        assertThat(TOKENIZER.tokens("Héllo, WORLD!", 128)).containsExactly(101, 7592, 1010, 2088, 999, 102);
    }

    @Test
    void rareWordBecomesItsLongestPieces() {
        assertThat(TOKENIZER.tokens("embeddings", 128)).containsExactly(101, 7861, 8270, 4667, 2015, 102);
    }

    @Test
    void wordWithAnUnknownCharacterIsOneUnknownToken() {
        assertThat(TOKENIZER.tokens("ok🙂", 128)).containsExactly(101, 100, 102);
    }

    @Test
    void longTextIsCutAndStillEnds() {
        assertThat(TOKENIZER.tokens("hello ".repeat(100_000), 4)).containsExactly(101, 7592, 7592, 102);
    }
}
