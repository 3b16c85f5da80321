package dev.gearloop.memory.erase.plan;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an erasure would take.
 *
 * @param subjects the entry with its other versions, or all of a workspace
 * @param repeats the episodes that it came from, and whatever repeats it
 * @param similar the facts that say much the same in other words, and stay
 * @param rule what the plan's marks will take on other machines
 * @param workspace set if all of one is taken
 */
public record ErasurePlan(
        List<StoredEntry> subjects,
        List<StoredEntry> repeats,
        List<StoredEntry> similar,
        ErasureRule rule,
        Optional<Partition> workspace) {
    public List<StoredEntry> entries() {
        return Stream.concat(subjects.stream(), repeats.stream()).toList();
    }

    /** Returns how many files of other plugins go too. */
    public int otherFiles() {
        return rule instanceof ErasureRule.WholeWorkspace whole
                ? whole.mark().blocks().size()
                : 0;
    }

    /** Returns the mark for the synced or the local part of the store, unless that part loses nothing. */
    public Optional<ErasureMark> mark(boolean local) {
        if (rule instanceof ErasureRule.WholeWorkspace whole) {
            ErasureMark mark = new ErasureMark(
                    ids(subjects, local),
                    List.of(),
                    whole.mark().blocks(),
                    whole.mark().workspace(),
                    whole.until(),
                    whole.mark().keepLocal());
            return Optional.of(mark).filter(any -> whole.local() == local);
        }
        String workspace = ((ErasureRule.Repeats) rule).mark().workspace();
        return Optional.of(new ErasureMark(
                        Stream.concat(ids(entries(), local).stream(), digests(local))
                                .toList(),
                        ids(subjects, local),
                        List.of(),
                        workspace,
                        /* until= */ null,
                        /* keepLocal= */ false))
                .filter(mark -> !mark.entries().isEmpty());
    }

    private static List<String> ids(List<StoredEntry> entries, boolean local) {
        return entries.stream()
                .filter(stored -> stored.partition().local() == local)
                .map(StoredEntry::id)
                .toList();
    }

    /** These keep an import from bringing back a captured message, or a note's line under another heading. */
    private Stream<String> digests(boolean local) {
        return entries().stream()
                .filter(stored -> stored.partition().local() == local)
                .map(StoredEntry::entry)
                .flatMap(entry -> entry.hasOrigin(Origin.CAPTURE)
                        ? Stream.of(entry.messageId())
                        : entry.get(Entry.BODY).stream());
    }
}
