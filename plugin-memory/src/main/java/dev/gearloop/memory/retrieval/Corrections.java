package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.Entry;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Works out which entries are current from who supersedes whom. Two machines can disagree about that. */
public final class Corrections {
    private static final Comparator<Entry> LATEST_LAST =
            Comparator.comparing(Entry::at).thenComparing(Entry::id);

    private final Map<String, Entry> entries = new HashMap<>();
    private final Map<String, Set<String>> supersededBy = new HashMap<>();
    private final Set<String> hidden = new HashSet<>();

    /** Takes every entry that supersedes another, is forgotten, or marks a clearing. */
    public Corrections(List<Entry> hiding) {
        for (Entry entry : hiding) {
            entries.put(entry.id(), entry);
            for (String old : entry.ids(Entry.SUPERSEDES)) {
                supersededBy.computeIfAbsent(old, id -> new HashSet<>()).add(entry.id());
            }
        }
        hidden.addAll(supersededBy.keySet());
        hidden.removeAll(survivorsOfCircles());
        hiding.stream().filter(Corrections::isOutOfSight).forEach(entry -> hidden.add(entry.id()));
    }

    public static boolean isOutOfSight(Entry entry) {
        return entry.has(Entry.FORGOTTEN) || entry.has(Entry.CLEARS);
    }

    public Set<String> hidden() {
        return hidden;
    }

    /** Returns the sets of current entries that each correct one and the same entry, and know nothing of each other. */
    public Set<Set<String>> conflicts() {
        Set<Set<String>> conflicts = new HashSet<>();
        supersededBy.forEach((old, corrections) -> {
            if (corrections.size() > 1) {
                Set<String> current = new TreeSet<>(laterVersions(old));
                current.removeAll(hidden);
                if (current.size() > 1) {
                    conflicts.add(current);
                }
            }
        });
        return conflicts;
    }

    /** Where entries supersede each other in a circle, and nothing else supersedes them, the latest stays current. */
    private Set<String> survivorsOfCircles() {
        Set<String> outsideCircles = reachable(
                entries.keySet().stream()
                        .filter(id -> !supersededBy.containsKey(id))
                        .toList(),
                this::earlierVersions);
        Set<String> survivors = new HashSet<>();
        for (Entry entry : entries.values()) {
            if (supersededBy.containsKey(entry.id()) && !outsideCircles.contains(entry.id())) {
                Set<String> later = laterVersions(entry.id());
                boolean closed =
                        reachable(List.of(entry.id()), this::earlierVersions).containsAll(later);
                if (closed) {
                    survivors.add(later.stream()
                            .map(entries::get)
                            .max(LATEST_LAST)
                            .orElseThrow()
                            .id());
                }
            }
        }
        return survivors;
    }

    private Set<String> laterVersions(String id) {
        return reachable(supersededBy.getOrDefault(id, Set.of()), next -> supersededBy.getOrDefault(next, Set.of()));
    }

    private List<String> earlierVersions(String id) {
        Entry entry = entries.get(id);
        return entry == null ? List.of() : entry.ids(Entry.SUPERSEDES);
    }

    /** Returns some ids, and all that can be reached from them. */
    public static Set<String> reachable(Collection<String> start, Function<String, Collection<String>> next) {
        Set<String> found = new HashSet<>(start);
        Deque<String> toVisit = new ArrayDeque<>(start);
        while (!toVisit.isEmpty()) {
            next.apply(toVisit.pop()).stream().filter(found::add).forEach(toVisit::add);
        }
        return found;
    }
}
