package dev.gearloop.memory.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.Entries;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store does alike. */
public abstract class EntryStoreContract extends MemoryFixture {
    private static final Partition SHOP = Partition.synced("shop");

    private EntryStore one;
    private EntryStore two;

    /** Opens the store as one of the processes that share it does. */
    protected abstract EntryStore open(String process);

    @BeforeEach
    void openTwice() {
        one = open("one");
        two = open("two");
    }

    private static Entry entry(String id, String text) {
        return Entry.of(id, Entries.AT, text, Origin.TOOL);
    }

    private EntryLocation append(Partition partition, Entry... entries) throws IOException {
        return one.append(partition, Layer.SEMANTIC, List.of(entries)).get(0).location();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a\0b", "\\u0000 \\", "'); drop table memory_entries; --", " 🎉 部署\r\n\n- x\n", "{\"a\": ?}"})
    void textComesBackExactly(String text) throws IOException {
        Entry entry = entry("a", text).with(Entry.SESSION, text);

        assertThat(two.read(append(SHOP, entry)).entries()).containsExactly(entry);
    }

    @Test
    void missingLocationHasNoEntries() throws IOException {
        assertThat(one.read(EntryLocation.parse("global/semantic.md").orElseThrow())
                        .entries())
                .isEmpty();
    }

    @Test
    void updateChangesAndDropsEntriesInPlace() throws IOException {
        EntryLocation location = append(SHOP, entry("a", "One"), entry("b", "Two"), entry("c", "Three"));

        one.update(
                location,
                entry -> Optional.of(entry.withPinned(entry.id().equals("a")))
                        .filter(kept -> !kept.id().equals("b")));

        assertThat(two.read(location).entries())
                .containsExactly(entry("a", "One").withPinned(true), entry("c", "Three"));
    }

    @Test
    void scanHasTheStampThatAnAppendReports() throws IOException {
        EntryStore.Scanner scanner = two.newScanner();
        String path = append(SHOP, entry("a", "One")).path();
        FileStamp before = scanner.scan().get(path);

        EntryStore.Appended appended =
                one.append(SHOP, Layer.SEMANTIC, List.of(entry("b", "Two"))).get(0);

        assertThat(appended.before()).isEqualTo(before).isNotEqualTo(appended.after());
        assertThat(scanner.scan()).containsExactly(Map.entry(path, appended.after()));
    }

    @Test
    void scannerThatNamesWhatChangedMissesNothingOfSeveralScans() throws IOException {
        EntryStore.Scanner scanner = two.newScanner();
        EntryLocation edited = append(SHOP, entry("a", "One"));
        scanner.scan();
        scanner.takeChanged();

        one.update(edited, entry -> Optional.of(entry.withIdAndText("a", "Two")));
        scanner.scan();
        EntryLocation added = one.append(SHOP, Layer.PROCEDURAL, List.of(entry("b", "Three")))
                .get(0)
                .location();
        Set<String> all = scanner.scan().keySet();

        assertThat(scanner.takeChanged().orElse(all)).containsExactlyInAnyOrder(edited.path(), added.path());
    }

    @Test
    void updateChangesTheStamp() throws IOException {
        EntryStore.Scanner scanner = two.newScanner();
        EntryLocation location = append(SHOP, entry("a", "One"));
        FileStamp before = scanner.scan().get(location.path());

        one.update(location, entry -> Optional.of(entry.withIdAndText("a", "Two")));

        assertThat(scanner.scan().get(location.path())).isNotEqualTo(before);
    }

    @Test
    void fullLocationIsFollowedByAnother() throws IOException {
        List<Entry> entries = IntStream.range(0, 70)
                .mapToObj(number -> entry("e" + number, "x".repeat(7_900)))
                .toList();

        assertThat(one.append(SHOP, Layer.SEMANTIC, entries))
                .map(appended ->
                        appended.location().path() + " " + appended.entries().size())
                .containsExactly(
                        "workspaces/shop/semantic.md 33",
                        "workspaces/shop/semantic-2.md 33",
                        "workspaces/shop/semantic-3.md 4");
    }

    @Test
    void lockKeepsReadingAndWritingTogether() throws IOException {
        EntryLocation location = append(SHOP, entry("count", "0"));

        Stream.of(one, two)
                .parallel()
                .forEach(store -> IntStream.range(0, 25).forEach(round -> increase(store, location)));

        assertThat(one.read(location).entries().get(0).text()).isEqualTo("50");
    }

    private static void increase(EntryStore store, EntryLocation location) {
        try {
            store.locked(() -> {
                int count =
                        Integer.parseInt(store.read(location).entries().get(0).text());
                store.update(location, entry -> Optional.of(entry.withIdAndText("count", String.valueOf(count + 1))));
                return count;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void workspaceKeepsItsFirstName() throws IOException {
        assertThat(two.workspaces().exists(SHOP)).isFalse();

        one.workspaces().createIfMissing(SHOP, "The\0shop");
        one.workspaces().createIfMissing(SHOP, "Another");

        assertThat(two.workspaces().name(SHOP)).isEqualTo("The\0shop");
    }

    @Test
    void linksAreFollowedUntilTheyAreRemoved() throws IOException {
        one.workspaces().link(SHOP, Partition.synced("depot"));
        one.workspaces().link(Partition.synced("depot"), Partition.synced("yard"));
        one.workspaces().link(SHOP, Partition.local("private"));
        assertThat(two.workspaces().linkedKeys("shop")).containsOnly("shop", "depot", "yard");

        one.workspaces().unlink(SHOP, "depot"::equals);

        assertThat(two.workspaces().linkedKeys("shop")).containsOnly("shop");
    }

    @Test
    void markIsRecordedOnce() throws IOException {
        ErasureMark mark = ErasureMark.of(List.of("a"), List.of());
        assertThat(two.syncedErasures().erasedIds()).isEmpty();

        one.syncedErasures().add(mark);
        one.syncedErasures().add(mark);

        assertThat(two.syncedErasures().marks()).containsExactly(mark);
        assertThat(two.localErasures().marks()).isEmpty();
    }

    @Test
    void localEntriesAreScannedWithTheOthers() throws IOException {
        append(SHOP, entry("a", "One"));
        append(Partition.local("private"), entry("b", "Two"));

        assertThat(one.newScanner().scan())
                .containsOnlyKeys("workspaces/shop/semantic.md", "local/workspaces/private/semantic.md");
    }
}
