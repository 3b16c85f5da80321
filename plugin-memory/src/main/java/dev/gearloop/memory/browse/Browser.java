package dev.gearloop.memory.browse;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntrySource;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.search.EntryHistory;
import dev.gearloop.memory.search.EntryLookup;
import dev.gearloop.memory.search.Excerpt;
import dev.gearloop.memory.search.Search;
import dev.gearloop.memory.search.SearchRequest;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lists and filters entries for a person. A page of them takes the same few queries, however large the store is. */
public final class Browser {
    public static final int PAGE_SIZE = 25;

    /** What to list. An empty text selects everything. */
    public record Selection(
            String query, String workspace, Optional<Kind> kind, String source, Optional<Period> period, int offset) {
        public boolean isEverything() {
            return query.isBlank() && workspace.isEmpty() && kind.isEmpty() && source.isEmpty() && period.isEmpty();
        }
    }

    public record Page(List<Listed> entries, boolean hasMore, List<String> problems) {}

    /** An entry as it is now, with its other versions and the conversation that it is from. */
    public record Detail(Listed entry, EntryHistory history) {}

    private final EntryRetriever retriever;
    private final Search search;
    private final EntryLookup lookup;
    private final Clock clock;

    public Browser(EntryRetriever retriever, Search search, EntryLookup lookup, Clock clock) {
        this.retriever = retriever;
        this.search = search;
        this.lookup = lookup;
        this.clock = clock;
    }

    public Page list(Access access, Selection selection) throws IOException {
        // One more, to know whether another page follows.
        SearchRequest request = new SearchRequest(
                selection.query(),
                PAGE_SIZE + 1,
                selection.offset(),
                /* layer= */ null,
                Scope.ALL,
                /* since= */ null,
                /* until= */ null,
                /* archived= */ true,
                /* rerank= */ false);
        Search.Results results = selection.kind().equals(Optional.of(Kind.FORGOTTEN))
                ? forgotten(access, request, filter(selection).orElseThrow())
                : search.search(access, request, filter(selection));
        return retriever.readWithoutRefresh(searcher -> {
            List<Listed> entries = new ArrayList<>();
            for (Excerpt hit : results.found().stream().limit(PAGE_SIZE).toList()) {
                entries.add(Listed.of(searcher, hit));
            }
            return new Page(entries, results.found().size() > PAGE_SIZE, results.problems());
        });
    }

    /** Returns where the entries that a session may see came from. */
    public List<EntrySource> sources(Access access) throws IOException {
        EntryFilter visible = access.filter(Scope.ALL);
        return retriever.readWithoutRefresh(searcher -> {
            List<EntrySource> sources = new ArrayList<>();
            for (String id : searcher.values(EntryFilter.Key.SOURCE)) {
                if (!searcher.newest(visible.and(new EntryFilter.Has(EntryFilter.Key.SOURCE, id)), 1)
                        .isEmpty()) {
                    sources.add(new EntrySource(id));
                }
            }
            sources.sort(Comparator.comparing(EntrySource::label, String.CASE_INSENSITIVE_ORDER));
            return sources;
        });
    }

    /** Returns an entry or, if it was corrected since, its latest version. */
    public Detail detail(Access access, String id) throws IOException {
        boolean isForgotten =
                lookup.find(access, id).stream().anyMatch(copy -> copy.entry().has(Entry.FORGOTTEN));
        EntryHistory history = lookup.history(
                access, isForgotten ? id : lookup.latest(access, id).id());
        return new Detail(retriever.readWithoutRefresh(searcher -> Listed.of(searcher, history.stored(), "")), history);
    }

    /** Counts the entries of each of the last days. */
    public SortedMap<LocalDate, Long> perDay(Access access, int days) throws IOException {
        EntryFilter current = access.filter(Scope.ALL).current();
        LocalDate today = LocalDate.now(clock);
        return retriever.read(searcher -> {
            SortedMap<LocalDate, Long> counts = new TreeMap<>();
            for (LocalDate day = today.minusDays(days - 1); !day.isAfter(today); day = day.plusDays(1)) {
                EntryFilter then = new EntryFilter.Between(
                        day.atStartOfDay(clock.getZone()).toInstant(),
                        day.plusDays(1)
                                .atStartOfDay(clock.getZone())
                                .toInstant()
                                .minusMillis(1));
                counts.put(day, (long) searcher.count(current.and(then)));
            }
            return counts;
        });
    }

    private Optional<EntryFilter> filter(Selection selection) {
        return Stream.of(
                        having(EntryFilter.Key.PARTITION, selection.workspace()),
                        having(EntryFilter.Key.SOURCE, selection.source()),
                        selection.kind().map(Kind::filter),
                        selection.period().map(period -> period.filter(clock)))
                .flatMap(Optional::stream)
                .reduce(EntryFilter::and);
    }

    private static Optional<EntryFilter> having(EntryFilter.Key key, String value) {
        return value.isEmpty() ? Optional.empty() : Optional.of(new EntryFilter.Has(key, value));
    }

    // Search never finds these, so they are listed by their own words alone.
    private Search.Results forgotten(Access access, SearchRequest request, EntryFilter filter) throws IOException {
        EntryFilter visible = access.filter(Scope.ALL).and(filter);
        int wanted = request.offset() + request.limit();
        List<StoredEntry> found = retriever.read(searcher -> request.query().isBlank()
                ? searcher.newest(visible, wanted)
                : searcher.search(EntryQuery.of(request.query(), wanted), visible).stream()
                        .map(Hit::stored)
                        .toList());
        return new Search.Results(
                found.stream()
                        .skip(request.offset())
                        .map(stored ->
                                new Excerpt(stored, stored.id(), stored.entry().text(), "", Set.of()))
                        .toList(),
                List.of());
    }
}
