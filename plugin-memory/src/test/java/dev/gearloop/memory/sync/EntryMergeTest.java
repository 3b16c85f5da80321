package dev.gearloop.memory.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gearloop.memory.Entries;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.markdown.RandomFiles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EntryMergeTest extends RandomFiles {
    private static final Entry TEA = Entries.entry("a", "Tea at four");

    private static MemoryFile fileOf(Entry... entries) {
        return MemoryFile.of("token", Stream.of(entries).map(Block::of).toList());
    }

    private static List<Entry> merge(Entry base, Entry ours, Entry theirs) {
        return EntryMerge.merge(fileOf(base), fileOf(ours), fileOf(theirs)).entries();
    }

    @Test
    void editOutlivesADeletion() {
        Entry edited = TEA.withIdAndText("a", "Tea at five");
        assertThat(EntryMerge.merge(fileOf(TEA), fileOf(), fileOf(edited)).entries())
                .containsExactly(edited);
    }

    @Test
    void twoEditsBothStay() {
        assertThat(merge(TEA, TEA.withIdAndText("a", "Tea at five"), TEA.withIdAndText("a", "Tea at six")))
                .extracting(Entry::text, entry -> entry.has(Entry.CONFLICT))
                .containsExactly(tuple("Tea at five", false), tuple("Tea at six", true));
    }

    @Test
    void changesToDifferentAttributesCombine() {
        Entry pinned = TEA.withPinned(true);
        assertThat(merge(pinned, TEA, pinned.with(Entry.FORGOTTEN, "now")))
                .containsExactly(TEA.with(Entry.FORGOTTEN, "now"));
    }

    @Test
    void forgettingAgainBeatsAnUndo() {
        Entry again = TEA.with(Entry.FORGOTTEN, "later");
        assertThat(merge(TEA.with(Entry.FORGOTTEN, "earlier"), TEA, again)).containsExactly(again);
    }

    @Test
    void entrySupersedesWhatEitherSideSaysItDoes() {
        assertThat(merge(TEA, TEA.with(Entry.SUPERSEDES, "x"), TEA.with(Entry.SUPERSEDES, "y")))
                .containsExactly(TEA.with(Entry.SUPERSEDES, "x,y"));
    }

    @Test
    void mergeKeepsEveryEditOnceAndHonoursDeletions() {
        for (int round = 0; round < ROUNDS; round++) {
            MemoryFile base = file();
            MemoryFile ours = changed(base, "ours");
            MemoryFile theirs = changed(base, "theirs");
            Set<String> original =
                    base.entries().stream().map(EntryMergeTest::mark).collect(Collectors.toSet());
            List<String> expected = Stream.concat(ours.entries().stream(), theirs.entries().stream())
                    .filter(entry -> !original.contains(mark(entry))
                            || (ours.entries().contains(entry)
                                    && theirs.entries().contains(entry)))
                    .distinct()
                    .map(Entry::text)
                    .toList();
            MemoryFile merged = parse(EntryMerge.merge(base, ours, theirs).render());
            assertThat(merged.entries()).extracting(Entry::text).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(EntryMerge.merge(base, theirs, ours).entries())
                    .extracting(Entry::text)
                    .containsExactlyInAnyOrderElementsOf(expected);
            // After a crash between writing the files and moving the branch, the same merge runs again.
            assertThat(EntryMerge.merge(base, merged, theirs).entries())
                    .containsExactlyInAnyOrderElementsOf(merged.entries());
        }
    }

    private static String mark(Entry entry) {
        return entry.id() + entry.text();
    }

    private MemoryFile changed(MemoryFile base, String side) {
        return base.map(entry -> switch (random.nextInt(4)) {
                    case 0 -> Optional.empty();
                    case 1 -> Optional.of(entry.withIdAndText(entry.id(), side + text()));
                    default -> Optional.of(entry);
                })
                .plus(entry());
    }
}
