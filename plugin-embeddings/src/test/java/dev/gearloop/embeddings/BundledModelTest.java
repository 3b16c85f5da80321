package dev.gearloop.embeddings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BundledModelTest {
    @Test
    void paraphraseIsCloserThanATextThatSharesAWord() throws Exception {
        try (BundledModel model = new BundledModel()) {
            List<float[]> vectors =
                    model.embed(List.of("My car broke down", "The vehicle will not start", "Sit down for dinner"));

            assertThat(cosine(vectors.get(0), vectors.get(1)))
                    .isGreaterThan(cosine(vectors.get(0), vectors.get(2)) + 0.2);
        }
    }

    @Test
    void vectorDoesNotDependOnTheOtherTexts() throws Exception {
        try (BundledModel model = new BundledModel()) {
            assertThat(model.embed(List.of("", "Tea at four", "Something far longer than that"))
                            .get(1))
                    .hasSize(384)
                    .containsExactly(model.embed(List.of("Tea at four")).get(0));
        }
    }

    @Test
    void closedModelRefuses() throws Exception {
        BundledModel model = new BundledModel();
        model.embed(List.of("Tea"));
        model.close();

        assertThatThrownBy(() -> model.embed(List.of("Tea")))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("closed");
    }

    private static double cosine(float[] one, float[] other) {
        return dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));
    }

    private static double dot(float[] one, float[] other) {
        return IntStream.range(0, one.length)
                .mapToDouble(index -> one[index] * other[index])
                .sum();
    }
}
