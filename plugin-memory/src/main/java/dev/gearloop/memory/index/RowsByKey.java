package dev.gearloop.memory.index;

import java.util.Arrays;

/** Finds a vector's row by its key. It is an open-addressing table, since a million boxed entries would take 80 MB. */
final class RowsByKey {
    static final int MISSING = -1;

    private static final long SCRAMBLE = 0x9e3779b97f4a7c15L;

    private long[] keys = new long[16];
    // Each slot holds a row plus one, so that 0 is an empty slot.
    private int[] slots = new int[32];
    private int size;

    int size() {
        return size;
    }

    long keyOf(int row) {
        return keys[row];
    }

    int get(long key) {
        return slots[slotOf(key)] - 1;
    }

    /** Makes room for this many rows in all. */
    void reserve(int count) {
        if (count > keys.length) {
            keys = Arrays.copyOf(keys, count + count / 8);
        }
        if (count > slots.length / 4 * 3) {
            slots = new int[Integer.highestOneBit(count / 3 * 4) * 2];
            for (int row = 0; row < size; row++) {
                slots[slotOf(keys[row])] = row + 1;
            }
        }
    }

    /** Adds the next row, for which there must be room. */
    void add(long key) {
        keys[size] = key;
        slots[slotOf(key)] = ++size;
    }

    private int slotOf(long key) {
        int slot = (int) ((key * SCRAMBLE) >>> Integer.SIZE) & (slots.length - 1);
        while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
