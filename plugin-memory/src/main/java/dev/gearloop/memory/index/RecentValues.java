package dev.gearloop.memory.index;

import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Keeps the few values that were used last. Not thread-safe. */
final class RecentValues<K, V> {
    private final Map<K, V> kept = new LinkedHashMap<>();
    private final int limit;

    RecentValues(int limit) {
        this.limit = limit;
    }

    V get(K key, IoSupplier<V> maker) throws IOException {
        // Taken out and put back, so that the first is the one unused for longest.
        V known = kept.remove(key);
        V value = known != null ? known : maker.get();
        kept.put(key, value);
        if (kept.size() > limit) {
            kept.remove(kept.keySet().iterator().next());
        }
        return value;
    }
}
