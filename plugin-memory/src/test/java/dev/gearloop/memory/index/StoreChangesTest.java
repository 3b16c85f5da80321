package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StoreChangesTest {
    private static final String PATH = "global/semantic.md";

    private final Map<String, FileStamp> stamps = new HashMap<>();
    private final Set<String> named = new HashSet<>();
    private final Map<String, IndexedFile> indexed = new HashMap<>();
    private final StoreChanges changes = new StoreChanges(new EntryStore.Scanner() {
        @Override
        public Map<String, FileStamp> scan() {
            return stamps;
        }

        @Override
        public Optional<Set<String>> takeChanged() {
            Set<String> taken = Set.copyOf(named);
            named.clear();
            return Optional.of(taken);
        }
    });

    @Test
    void changeIsFoundUntilItIsTakenIn() throws IOException {
        changes.since(indexed);
        stamps.put(PATH, new FileStamp(1, 1, 0));
        named.add(PATH);

        assertThat(changes.since(indexed).paths()).containsExactly(PATH);
        assertThat(changes.since(indexed).paths()).containsExactly(PATH);
        indexed.put(PATH, new IndexedFile(stamps.get(PATH), ""));
        assertThat(changes.since(indexed).paths()).isEmpty();
    }

    @Test
    void newSnapshotIsComparedInFull() throws IOException {
        stamps.put(PATH, new FileStamp(1, 1, 0));
        changes.since(Map.of(PATH, new IndexedFile(stamps.get(PATH), "")));

        changes.reset();

        assertThat(changes.since(Map.of()).paths()).containsExactly(PATH);
    }
}
