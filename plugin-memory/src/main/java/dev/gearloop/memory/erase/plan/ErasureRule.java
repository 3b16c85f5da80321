package dev.gearloop.memory.erase.plan;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What belongs to an erasure besides the entries that it names. Each machine applies it to what only that machine has. */
public sealed interface ErasureRule {
    boolean takes(StoredEntry stored);

    /** Decides about text in a memory file that is no entry. */
    boolean takesNote(Partition partition, Block note);

    /** Decides about a message that is in no workspace yet. */
    default boolean takesMessage(String text) {
        return false;
    }

    /** Returns a mark's rule. The subjects' texts come from this machine's entries, since a mark has none. */
    static ErasureRule of(ErasureMark mark, boolean local, List<StoredEntry> entries, TextAnalyzer analyzer) {
        if (mark.until() != null) {
            return new WholeWorkspace(mark, local, mark.until());
        }
        Set<String> ids = Set.copyOf(mark.subjects());
        List<Repetition> subjects = entries.stream()
                .filter(stored -> ids.contains(stored.id()))
                .map(stored -> new Repetition(stored, analyzer))
                .toList();
        return new Repeats(mark, subjects);
    }

    /** Takes the episodes and goals that repeat an entry, the corrections that still do, and the facts that contain it. */
    record Repeats(ErasureMark mark, List<Repetition> subjects) implements ErasureRule {
        @Override
        public boolean takes(StoredEntry stored) {
            boolean isVersion = Stream.of(Entry.SUPERSEDES, Entry.CONFLICT)
                    .flatMap(link -> stored.entry().ids(link).stream())
                    .anyMatch(mark.subjects()::contains);
            if (isVersion || !stored.layer().isCurated()) {
                return resembles(stored);
            }
            return mark.reaches(stored.partition())
                    && subjects.stream()
                            .anyMatch(
                                    subject -> subject.isStatedIn(stored.entry().text()));
        }

        @Override
        public boolean takesNote(Partition partition, Block note) {
            return mark.reaches(partition) && note.isDamagedEntry() && isQuotedIn(note.raw());
        }

        @Override
        public boolean takesMessage(String text) {
            return mark.workspace() == null && subjects.stream().anyMatch(subject -> subject.isRepeatedIn(text));
        }

        public boolean resembles(StoredEntry stored) {
            return mark.reaches(stored.partition())
                    && subjects.stream()
                            .anyMatch(subject ->
                                    subject.isRepeatedIn(stored.entry().text()));
        }

        public boolean isQuotedIn(String text) {
            return subjects.stream().anyMatch(subject -> subject.isQuotedIn(text));
        }
    }

    /** Takes all that a workspace's synced or local part held. What is written there later stays. */
    record WholeWorkspace(ErasureMark mark, boolean local, Instant until) implements ErasureRule {
        @Override
        public boolean takes(StoredEntry stored) {
            return covers(stored.partition()) && !stored.entry().at().isAfter(until);
        }

        @Override
        public boolean takesNote(Partition partition, Block note) {
            return covers(partition) && !note.isTitle();
        }

        private boolean covers(Partition partition) {
            return mark.reaches(partition) && partition.local() == local;
        }
    }
}
