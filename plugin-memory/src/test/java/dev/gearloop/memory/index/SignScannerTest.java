package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignScannerTest {
    private final Random random = new Random(1);
    private final SignColumns columns = new SignColumns();
    private final SignScanner scanner = new SignScanner(columns);

    @Test
    void nearRowsAreFoundAtTheEdgesOfEveryRange() {
        Vector query = randomVector(384);
        int size = 2 * Ranges.SIZE + 100;
        List<Integer> near = List.of(0, Ranges.SIZE - 1, Ranges.SIZE, 2 * Ranges.SIZE - 1, 2 * Ranges.SIZE, size - 1);
        for (int row = 0; row < size; row++) {
            add(near.contains(row) ? query : randomVector(384));
        }

        assertThat(IntStream.of(scanner.scan(query, near.size()).nearRows()).boxed())
                .containsExactlyElementsOf(near);
    }

    @Test
    void everyRowIsNearIfThereAreFewerThanWanted() {
        Vector query = randomVector(384);
        add(withSignsChanged(query, 0));
        add(query);

        assertThat(scanner.scan(query, 10).nearRows()).containsExactly(0, 1);
    }

    @Test
    void dimensionsInWhichTheQueryIsSmallDoNotCount() {
        byte[] values = new byte[384];
        for (int dimension = 0; dimension < values.length; dimension++) {
            int size = dimension < SignScanner.COMPARED ? 100 : 1;
            values[dimension] = (byte) (dimension % 2 == 0 ? size : -size);
        }
        Vector query = new Vector(values);
        add(withSignsChanged(query, SignScanner.COMPARED));
        add(withSignsChanged(query, SignScanner.COMPARED - 5));

        RowCounters distances = scanner.scan(query, 1).distances();

        assertThat(List.of(distances.get(0), distances.get(1))).containsExactly(0, 5);
    }

    @Test
    void dimensionsInWhichAllRowsAgreeLeaveRoomForThoseThatTellThemApart() {
        List<Vector> rows =
                Stream.generate(this::vectorOnOneSubject).limit(1_000).toList();
        rows.forEach(this::add);

        assertThat(scanner.scan(rows.get(7), 1).nearRows()).containsExactly(7);
    }

    @Test
    void dimensionsInWhichTheQueryDiffersFromMostRowsCount() {
        Stream.generate(this::vectorOnOneSubject).limit(1_000).forEach(this::add);
        byte[] values = vectorOnOneSubject().values();
        for (int dimension = 0; dimension < 2 * SignScanner.COMPARED; dimension++) {
            values[dimension] = (byte) ~values[dimension];
        }
        Vector offTheSubject = new Vector(values);
        add(withSignsChanged(offTheSubject, 2 * SignScanner.COMPARED));

        assertThat(scanner.scan(offTheSubject, 1).nearRows()).containsExactly(1_000);
    }

    @ParameterizedTest
    @ValueSource(bytes = {100, -100})
    void queryWithFewValuesOfOneSignHasNoDistanceToItself(byte rare) {
        byte[] values = new byte[384];
        Arrays.fill(values, (byte) (rare > 0 ? 0 : 1));
        Arrays.fill(values, 0, 3, rare);
        Vector query = new Vector(values);
        add(query);

        assertThat(scanner.scan(query, 1).distances().get(0)).isZero();
    }

    @Test
    void rowsAddedAfterAScanAreFoundInTheNextRange() {
        Vector query = randomVector(384);
        Stream.generate(() -> randomVector(384)).limit(Ranges.SIZE).forEach(this::add);
        scanner.scan(query, 1);
        add(query);

        assertThat(scanner.scan(query, 1).nearRows()).containsExactly(Ranges.SIZE);
    }

    @Test
    void aboutAsManyRowsAreListedAsAreWanted() {
        Stream.generate(() -> randomVector(384)).limit(20_000).forEach(this::add);

        assertThat(scanner.scan(randomVector(384), 1_500).nearRows()).hasSizeBetween(1_500, 2_500);
    }

    @ParameterizedTest
    @ValueSource(ints = {32, 64, 193, 384, 1536})
    void rowIsNearestToItselfAsSoonAsItIsAdded(int dimensions) {
        for (int row = 0; row < 200; row++) {
            Vector vector = randomVector(dimensions);
            add(vector);

            assertThat(scanner.scan(vector, 1).nearRows()).containsExactly(row);
        }
    }

    private Vector randomVector(int dimensions) {
        byte[] values = new byte[dimensions];
        random.nextBytes(values);
        return new Vector(values);
    }

    private Vector vectorOnOneSubject() {
        byte[] values = randomVector(384).values();
        for (int dimension = 0; dimension < 2 * SignScanner.COMPARED; dimension++) {
            values[dimension] = dimension % 2 == 0 ? Byte.MAX_VALUE : Byte.MIN_VALUE;
        }
        return new Vector(values);
    }

    private static Vector withSignsChanged(Vector vector, int fromDimension) {
        byte[] values = vector.values().clone();
        for (int dimension = fromDimension; dimension < values.length; dimension++) {
            values[dimension] = (byte) (values[dimension] > 0 ? -1 : 1);
        }
        return new Vector(values);
    }

    private void add(Vector vector) {
        long[] signs = vector.signs();
        // As in a file, a key comes before the signs.
        columns.add(
                LongStream.concat(LongStream.of(random.nextLong()), LongStream.of(signs))
                        .toArray(),
                1,
                signs.length);
    }
}
