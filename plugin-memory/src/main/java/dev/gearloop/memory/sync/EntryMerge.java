package dev.gearloop.memory.sync;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.markdown.MemoryFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges two versions of a memory file entry by entry. An edit outlives a deletion, and two edits both stay. */
final class EntryMerge {
    private EntryMerge() {}

    static MemoryFile merge(MemoryFile base, MemoryFile ours, MemoryFile theirs) {
        Map<String, Block> before = keyed(base);
        Map<String, Block> mine = keyed(ours);
        Map<String, Block> other = keyed(theirs);
        // What only they have goes before the next block that both have, or else to the end.
        Map<String, List<Block>> insertions = new HashMap<>();
        List<Block> waiting = new ArrayList<>();
        other.forEach((key, block) -> {
            if (mine.containsKey(key)) {
                insertions.put(key, List.copyOf(waiting));
                waiting.clear();
            } else if (isNewOrEdited(block, before.get(key))) {
                waiting.add(block);
            }
        });
        List<Block> merged = new ArrayList<>();
        mine.forEach((key, block) -> {
            merged.addAll(insertions.getOrDefault(key, List.of()));
            Block rival = other.get(key);
            if (rival != null && block.entry() != null && rival.entry() != null) {
                merge(Optional.ofNullable(before.get(key)).map(Block::entry), block.entry(), rival.entry()).stream()
                        .filter(entry -> entry.id().equals(key)
                                || !(mine.containsKey(entry.id()) || other.containsKey(entry.id())))
                        .forEach(entry -> merged.add(block.holding(entry)));
            } else if (rival != null || isNewOrEdited(block, before.get(key))) {
                merged.add(block);
            }
        });
        merged.addAll(waiting);
        String created = Stream.of(ours.created(), theirs.created())
                .filter(token -> !token.isEmpty())
                .sorted()
                .findFirst()
                .orElse("");
        return MemoryFile.of(created, merged);
    }

    /** Adds to a file the entries of an earlier version that it lacks. */
    static MemoryFile restore(MemoryFile earlier, MemoryFile present) {
        Map<String, Block> kept = keyed(present);
        Map<String, Block> shared = keyed(earlier);
        shared.keySet().retainAll(kept.keySet());
        return MemoryFile.of(
                earlier.created(),
                merge(MemoryFile.of("", List.copyOf(shared.values())), earlier, present)
                        .blocks());
    }

    /** Merges two versions of one entry. If both changed its text, the second text becomes an entry of its own. */
    private static List<Entry> merge(Optional<Entry> base, Entry ours, Entry theirs) {
        Map<String, String> attributes = new HashMap<>();
        Set<String> names = new HashSet<>(ours.attributes().keySet());
        names.addAll(theirs.attributes().keySet());
        for (String name : names) {
            mergeAttribute(name, base.flatMap(entry -> entry.get(name)), ours.get(name), theirs.get(name))
                    .ifPresent(value -> attributes.put(name, value));
        }
        Instant at = base.map(Entry::at).equals(Optional.of(ours.at())) ? theirs.at() : ours.at();
        List<String> edits = Stream.of(ours.text(), theirs.text())
                .distinct()
                .filter(text -> !base.map(Entry::text).equals(Optional.of(text)))
                .toList();
        Entry merged = new Entry(ours.id(), at, edits.isEmpty() ? ours.text() : edits.get(0), attributes);
        if (edits.size() < 2) {
            return List.of(merged);
        }
        Entry conflict = merged.withIdAndText(Ids.derived(ours.id(), edits.get(1)), edits.get(1))
                .with(Entry.CONFLICT, ours.id());
        return List.of(merged, conflict);
    }

    /** The side that changed an attribute wins. If both did, a value beats a removal, and otherwise ours wins. */
    private static Optional<String> mergeAttribute(
            String name, Optional<String> base, Optional<String> ours, Optional<String> theirs) {
        if (ours.equals(theirs) || theirs.equals(base)) {
            return ours;
        }
        if (ours.equals(base) || ours.isEmpty()) {
            return theirs;
        }
        if (name.equals(Entry.SUPERSEDES) && theirs.isPresent()) {
            return Optional.of(Stream.of((ours.get() + "," + theirs.get()).split(","))
                    .distinct()
                    .collect(joining(",")));
        }
        return ours;
    }

    private static boolean isNewOrEdited(Block block, @Nullable Block base) {
        return base == null || !Objects.equals(block.entry(), base.entry());
    }

    private static Map<String, Block> keyed(MemoryFile file) {
        Map<String, Block> blocks = new LinkedHashMap<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (Block block : file.blocks()) {
            String note = block.raw().strip();
            blocks.put(
                    block.entry() != null ? block.entry().id() : repeats.merge(note, 1, Integer::sum) + " " + note,
                    block);
        }
        return blocks;
    }
}
