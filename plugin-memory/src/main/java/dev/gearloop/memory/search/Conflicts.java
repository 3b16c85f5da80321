package dev.gearloop.memory.search;

import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Puts into words the corrections that contradict each other. */
public final class Conflicts {
    private Conflicts() {}

    /** Returns a line for each conflict that a session may know of. */
    public static List<String> visibleTo(Access access, EntrySearcher searcher) throws IOException {
        return describe(access, searcher, conflict -> true);
    }

    /** Returns a line for each conflict that one of some entries is part of. */
    public static List<String> involving(Collection<String> ids, Access access, EntrySearcher searcher)
            throws IOException {
        return describe(access, searcher, conflict -> conflict.stream().anyMatch(ids::contains));
    }

    private static List<String> describe(Access access, EntrySearcher searcher, Predicate<Set<String>> wanted)
            throws IOException {
        List<String> lines = new ArrayList<>();
        for (Set<String> conflict : searcher.conflicts().stream().filter(wanted).toList()) {
            List<String> visible = new ArrayList<>();
            for (String id : conflict) {
                if (searcher.list(EntryFilter.id(id)).stream().anyMatch(copy -> access.reaches(copy.partition()))) {
                    visible.add(id);
                }
            }
            if (visible.size() > 1) {
                lines.add("The entries " + String.join(" and ", visible)
                        + " conflict: each corrects the same earlier entry. Forget the one that is wrong");
            }
        }
        Collections.sort(lines);
        return lines;
    }
}
