package dev.gearloop.memory.search;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.embed.QueryEmbedder;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.retrieval.NamedDate;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.memory.retrieval.Wording;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;

/** Answers a caller's search. */
public final class Search {
    /** What was found, and what went wrong on the way. */
    public record Results(List<Excerpt> found, List<String> problems) {}

    // Each costs another search, and a reader acts on the first few.
    private static final int CHECKED_FOR_CHANGES = 3;

    private final EntryRetriever retriever;
    private final Archive archive;
    private final Reranker reranker;
    private final QueryEmbedder embedder;
    private final Clock clock;
    private final AtomicBoolean isFirst = new AtomicBoolean(true);

    public Search(EntryRetriever retriever, Archive archive, Reranker reranker, QueryEmbedder embedder, Clock clock) {
        this.retriever = retriever;
        this.archive = archive;
        this.reranker = reranker;
        this.embedder = embedder;
        this.clock = clock;
    }

    public Results search(Access access, SearchRequest request) throws IOException {
        return search(access, request, Optional.empty());
    }

    /** Searches only among the entries that a filter selects, if there is one. */
    public Results search(Access access, SearchRequest request, Optional<EntryFilter> among) throws IOException {
        Optional<NamedDate> date = NamedDate.in(request.query(), LocalDate.now(clock));
        EntryFilter filter = among.stream()
                .reduce(filter(access, request, date), EntryFilter::and)
                .current();
        List<Excerpt> found = find(access, request, filter, date).stream()
                .skip(request.offset())
                .limit(request.limit())
                .toList();
        Results results = retriever.readWithoutRefresh(searcher -> {
            List<String> problems = new ArrayList<>(searcher.problems(access::reaches));
            problems.addAll(Conflicts.involving(
                    found.stream().map(hit -> hit.stored().id()).collect(toSet()), access, searcher));
            return new Results(found, problems);
        });
        return request.rerank() && found.size() > 1 ? reranked(request.query(), results) : results;
    }

    private EntryFilter filter(Access access, SearchRequest request, Optional<NamedDate> date) throws IOException {
        EntryFilter filter = request.scope() == null ? access.defaultScope() : access.filter(request.scope());
        if (request.layer() != null) {
            filter = filter.and(EntryFilter.layer(request.layer()));
        }
        // Whoever names a time wants what was said then, archived or not.
        Optional<EntryFilter> period = request.period(clock.getZone());
        if (period.isPresent()) {
            return filter.and(period.get());
        }
        if (request.archived()) {
            return filter;
        }
        EntryFilter archived = archive.archived();
        return filter.except(
                date.map(days -> archived.except(days.entries(clock.getZone()))).orElse(archived));
    }

    private List<Excerpt> find(Access access, SearchRequest request, EntryFilter filter, Optional<NamedDate> date)
            throws IOException {
        int wanted = request.offset() + request.limit();
        if (request.listsNewest()) {
            return listed(retriever.read(searcher -> searcher.newest(filter, wanted)), "is among the newest");
        }
        if (date.isEmpty()) {
            return matching(access, EntryQuery.of(request.query(), wanted), filter);
        }
        boolean hasSubject = !retriever.analyzer().keywords(date.get().rest()).isEmpty();
        List<Excerpt> found = new ArrayList<>(
                hasSubject ? matching(access, EntryQuery.of(request.query(), wanted), filter) : List.of());
        boolean looksBack = Wording.of(request.query()).looksBack();
        if (!hasSubject && !looksBack && !NamedDate.isRelative(request.query())) {
            found.addAll(mentioning(EntryQuery.of(request.query(), wanted), filter));
        }
        if (!hasSubject || looksBack) {
            EntryFilter days = filter.and(date.get().entries(clock.getZone()));
            List<StoredEntry> log = retriever.read(searcher -> DayLog.of(searcher, days, wanted));
            found.addAll(listed(log, "is from the time that the query names"));
        }
        Set<String> entries = new HashSet<>();
        Set<String> messages = new HashSet<>();
        return found.stream()
                .filter(excerpt -> entries.add(excerpt.stored().id()) && messages.add(excerpt.messageId()))
                .toList();
    }

    /** "March 15" also asks for the entries that speak of that day. */
    private List<Excerpt> mentioning(EntryQuery date, EntryFilter filter) throws IOException {
        List<String> dateTerms = retriever.analyzer().terms(date.text());
        return retriever.read(searcher -> searcher.matches(date, filter).stream()
                .filter(hit ->
                        searcher.analyzer().terms(hit.stored().entry().text()).containsAll(dateTerms))
                .sorted(Comparator.comparing((Hit hit) -> hit.stored().entry().at())
                        .reversed())
                .map(hit -> excerpt(hit, searcher.analyzer()))
                .toList());
    }

    private List<Excerpt> matching(Access access, EntryQuery query, EntryFilter filter) throws IOException {
        // A process often makes just one search. If words answer it in full, it need not wait for the model to load.
        if (isFirst.getAndSet(false) && embedder.isCold()) {
            List<Hit> hits = retriever.read(searcher -> searcher.search(query, filter));
            if (hits.size() == query.limit() && hits.get(0).words().shareOfAll() == 1) {
                return retriever.readWithoutRefresh(searcher -> withChanges(searcher, hits, filter));
            }
        }
        EntryQuery withMeaning = query.withMeaning(embedder.embed(query.text(), access));
        return retriever.read(searcher -> withChanges(searcher, searcher.search(withMeaning, filter), filter));
    }

    /** Puts a later statement that changes one of the first hits in front of it. */
    private List<Excerpt> withChanges(EntrySearcher searcher, List<Hit> hits, EntryFilter filter) throws IOException {
        Map<String, Excerpt> found = new LinkedHashMap<>();
        LaterChanges changes = new LaterChanges(searcher, filter);
        for (int rank = 0; rank < hits.size(); rank++) {
            StoredEntry stored = hits.get(rank).stored();
            if (rank < CHECKED_FOR_CHANGES
                    && (stored.layer().isCurated() || stored.entry().isByUser())) {
                listed(changes.announced(stored), "is later than " + stored.id() + ", and seems to change it")
                        .forEach(change -> found.putIfAbsent(change.stored().id(), change));
            }
            found.putIfAbsent(stored.id(), excerpt(hits.get(rank), searcher.analyzer()));
        }
        return List.copyOf(found.values());
    }

    private static Excerpt excerpt(Hit hit, TextAnalyzer analyzer) {
        String why = hit.explain()
                + terms("; matches ", hit.words().exact())
                + terms("; nearly matches ", hit.words().loose())
                + (hit.words().terms().isEmpty() && hit.stored().layer() == Layer.EPISODIC
                        ? "; the messages beside it count too"
                        : "");
        return new Excerpt(
                hit.stored(),
                hit.messageId(),
                Snippet.of(hit.stored().entry().text(), hit.words().terms(), analyzer::terms),
                why,
                hit.words().terms());
    }

    private static String terms(String label, Set<String> terms) {
        return terms.isEmpty() ? "" : label + String.join(", ", new TreeSet<>(terms));
    }

    private List<Excerpt> listed(List<StoredEntry> entries, String why) {
        return entries.stream()
                .map(stored -> new Excerpt(
                        stored,
                        stored.id(),
                        Snippet.of(stored.entry().text(), Set.of(), retriever.analyzer()::terms),
                        why,
                        Set.of()))
                .toList();
    }

    private Results reranked(String query, Results plain) {
        try {
            return new Results(reranker.order(query, plain.found()), plain.problems());
        } catch (IOException e) {
            List<String> problems = new ArrayList<>(plain.problems());
            problems.add("The hits are in plain order, because reranking failed: " + e.getMessage());
            return new Results(plain.found(), problems);
        }
    }
}
