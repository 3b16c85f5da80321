package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorTest {
    private final Random random = new Random(16);

    private Vector randomVector(int dimensions) {
        byte[] values = new byte[dimensions];
        random.nextBytes(values);
        return new Vector(values);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 64, 193, 384, 1536})
    void distanceIsTheNumberOfComparedSignsThatDiffer(int dimensions) {
        for (int trial = 0; trial < 200; trial++) {
            Vector one = randomVector(dimensions);
            Vector other = randomVector(dimensions);
            long[] row = LongStream.concat(LongStream.of(random.nextLong()), LongStream.of(other.signs()))
                    .toArray();
            SignScanner scanner = new SignScanner();
            scanner.add(row, 1, row.length - 1);
            short[] distance = scanner.scan(one.signs(), 1).distances();

            assertThat((long) distance[0])
                    .isEqualTo(IntStream.range(0, Math.min(dimensions, SignScanner.MAX_SIGNS))
                            .filter(index -> (one.values()[index] > 0) != (other.values()[index] > 0))
                            .count());
        }
    }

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
