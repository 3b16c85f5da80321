package dev.gearloop.memory.index;

import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Shares a pass over many rows or documents among the processor's cores. A search waits for it, so they are idle. */
final class Ranges {
    /** How many numbers one task takes. */
    static final int SIZE = 16_384;

    // A shorter pass ends before a waiting thread has woken up.
    private static final int LEAST_SHARED = 16 * SIZE;

    /** Work on the numbers from {@code start} up to, but without, {@code end}. */
    interface Task {
        void run(int start, int end);
    }

    /** Picks some of those numbers. */
    interface Selection {
        int[] in(int start, int end);
    }

    private Ranges() {}

    static void run(int count, Task task) {
        starts(count).forEach(start -> task.run(start, Math.min(count, start + SIZE)));
    }

    /** Returns what was picked from each range, in order. */
    static int[] select(int count, Selection selection) {
        List<int[]> parts = starts(count)
                .mapToObj(start -> selection.in(start, Math.min(count, start + SIZE)))
                .toList();
        IntBuffer all =
                IntBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
        parts.forEach(all::put);
        return all.array();
    }

    private static IntStream starts(int count) {
        IntStream starts = IntStream.range(0, (count + SIZE - 1) / SIZE).map(range -> range * SIZE);
        return count >= LEAST_SHARED ? starts.parallel() : starts;
    }
}
