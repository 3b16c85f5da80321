package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SignScannerTest {
    private final Random random = new Random(1);
    private final long[] query = random.longs(2 * Vector.GROUP).toArray();
    private final SignScanner scanner = new SignScanner();

    @Test
    void nearRowsAreFoundAtTheEdgesOfEveryRange() {
        int size = 2 * Ranges.SIZE + 100;
        List<Integer> near = List.of(0, Ranges.SIZE - 1, Ranges.SIZE, 2 * Ranges.SIZE - 1, 2 * Ranges.SIZE, size - 1);
        for (int row = 0; row < size; row++) {
            add(
                    near.contains(row)
                            ? differingInOneSignOfEachWord()
                            : random.longs(query.length).toArray());
        }

        SignScanner.Scan scan = scanner.scan(query, near.size());

        assertThat(IntStream.of(scan.nearRows()).boxed()).containsExactlyElementsOf(near);
        assertThat(near).allMatch(row -> scan.distances()[row] == query.length);
    }

    @Test
    void everyRowIsNearIfThereAreFewerThanWanted() {
        add(LongStream.of(query).map(word -> ~word).toArray());
        add(query);

        assertThat(scanner.scan(query, 10).nearRows()).containsExactly(0, 1);
    }

    private long[] differingInOneSignOfEachWord() {
        return LongStream.of(query).map(word -> word ^ 1).toArray();
    }

    private void add(long[] signs) {
        scanner.add(signs, 0, signs.length);
    }
}
