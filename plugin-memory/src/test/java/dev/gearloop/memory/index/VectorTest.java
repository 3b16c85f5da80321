package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VectorTest {
    private final Random random = new Random(16);

    @Test
    void whatAllOfAModelsOutputsShareMakesNoTwoClose() {
        List<float[]> outputs = Stream.generate(() -> {
                    float[] output = new float[384];
                    for (int index = 0; index < output.length; index++) {
                        output[index] = 2 + (float) random.nextGaussian();
                    }
                    return output;
                })
                .limit(18)
                .toList();
        List<Float> centre = Vector.centreOf(outputs.subList(2, 18));

        assertThat(Vector.of(outputs.get(0), centre).cosine(Vector.of(outputs.get(1), centre)))
                .isBetween(-0.2, 0.2);
    }
}
