package dev.gearloop.memory.erase.plan;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.Corrections;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** Works out what an erasure takes. It reads the whole store, because a search could miss something. */
public final class ErasurePlanner {

    private final EntryStore store;
    private final EntryRetriever retriever;
    private final Clock clock;

    public ErasurePlanner(EntryStore store, EntryRetriever retriever, Clock clock) {
        this.store = store;
        this.retriever = retriever;
        this.clock = clock;
    }

    /** Plans to erase an entry. A confined session's plan stays inside its workspace. */
    public ErasurePlan forEntry(Access access, String id) throws IOException {
        List<StoredEntry> all = entriesOf(partition -> !access.confined() || access.reaches(partition));
        Set<String> versions = versionsOf(id, all);
        List<StoredEntry> subjects =
                all.stream().filter(stored -> versions.contains(stored.id())).toList();
        Set<String> sources = subjects.stream()
                .flatMap(stored -> stored.entry().ids(Entry.FROM).stream())
                .collect(toSet());
        String workspace = access.confined() ? ErasureMark.digestOf(access.workspace()) : null;
        ErasureMark scope = new ErasureMark(
                List.of(), List.copyOf(versions), List.of(), workspace, /* until= */ null, /* keepLocal= */ false);
        TextAnalyzer analyzer = analyzer();
        ErasureRule.Repeats rule = new ErasureRule.Repeats(
                scope,
                subjects.stream()
                        .map(stored -> new Repetition(stored, analyzer))
                        .toList());

        List<StoredEntry> repeats = new ArrayList<>();
        List<StoredEntry> similar = new ArrayList<>();
        for (StoredEntry stored : all) {
            if (versions.contains(stored.id())) {
                continue;
            }
            if (sources.contains(stored.id()) || rule.takes(stored)) {
                repeats.add(stored);
            } else if (stored.layer().isCurated()
                    && (rule.resembles(stored) || stored.entry().ids(Entry.FROM).contains(id))) {
                similar.add(stored);
            }
        }
        return new ErasurePlan(subjects, repeats, similar, rule, Optional.empty());
    }

    public ErasurePlan forWorkspace(Partition partition) throws IOException {
        return forWorkspace(partition, /* keepLocal= */ false, List.of());
    }

    /** See {@link ErasureMark#keepLocal}. {@code files} are the paths of what other plugins wrote for the workspace. */
    public ErasurePlan forWorkspace(Partition partition, boolean keepLocal, List<String> files) throws IOException {
        List<StoredEntry> entries = entriesOf(partition::equals);
        // An entry from a clock that ran fast must not outlive the rest.
        Instant until = entries.stream()
                .map(stored -> stored.entry().at())
                .reduce(clock.instant(), BinaryOperator.maxBy(Comparator.naturalOrder()));
        List<String> digests = files.stream().map(ErasureMark::digestOfFile).toList();
        ErasureMark scope =
                new ErasureMark(List.of(), List.of(), digests, ErasureMark.digestOf(partition), until, keepLocal);
        return new ErasurePlan(
                entries,
                List.of(),
                List.of(),
                new ErasureRule.WholeWorkspace(scope, partition.local(), until),
                Optional.of(partition));
    }

    public List<StoredEntry> everyEntry() throws IOException {
        return entriesOf(partition -> true);
    }

    private List<StoredEntry> entriesOf(Predicate<Partition> wanted) throws IOException {
        List<StoredEntry> entries = new ArrayList<>();
        for (String path : new TreeSet<>(store.newScanner().scan().keySet())) {
            EntryLocation location = EntryLocation.parse(path).orElseThrow();
            if (wanted.test(location.partition())) {
                store.read(location).entries().forEach(entry -> entries.add(new StoredEntry(entry, location)));
            }
        }
        return entries;
    }

    public TextAnalyzer analyzer() throws IOException {
        return retriever.read(EntrySearcher::analyzer);
    }

    /**
     * Returns an entry's earlier versions, and all that came of those. An unrelated entry that was only merged with one of
     * them is not among these, and becomes current again.
     */
    private static Set<String> versionsOf(String id, List<StoredEntry> all) {
        Map<String, Set<String>> earlier = new HashMap<>();
        Map<String, Set<String>> later = new HashMap<>();
        for (StoredEntry stored : all) {
            for (String attribute : List.of(Entry.SUPERSEDES, Entry.CONFLICT)) {
                for (String old : stored.entry().ids(attribute)) {
                    earlier.computeIfAbsent(stored.id(), key -> new HashSet<>()).add(old);
                    later.computeIfAbsent(old, key -> new HashSet<>()).add(stored.id());
                }
            }
        }
        Set<String> past = Corrections.reachable(List.of(id), next -> earlier.getOrDefault(next, Set.of()));
        return Corrections.reachable(past, next -> later.getOrDefault(next, Set.of()));
    }
}
