package dev.gearloop.memory.search;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Answers a caller's search. */
public final class Search {
    /** What was found, and what went wrong on the way. */
    public record Results(List<Excerpt> found, List<String> problems) {}

    private final EntryRetriever retriever;
    private final Archive archive;
    private final Reranker reranker;
    private final Clock clock;

    public Search(EntryRetriever retriever, Archive archive, Reranker reranker, Clock clock) {
        this.retriever = retriever;
        this.archive = archive;
        this.reranker = reranker;
        this.clock = clock;
    }

    public Results search(Access access, SearchRequest request) throws IOException {
        EntryFilter filter = filter(access, request).current();
        Results results = retriever.read(searcher -> {
            List<Excerpt> found = find(searcher, request, filter);
            List<String> problems = new ArrayList<>(searcher.problems(access::reaches));
            problems.addAll(Conflicts.involving(
                    found.stream().map(hit -> hit.stored().id()).collect(toSet()), access, searcher));
            return new Results(found, problems);
        });
        return request.rerank() && results.found().size() > 1 ? reranked(request.query(), results) : results;
    }

    private EntryFilter filter(Access access, SearchRequest request) throws IOException {
        EntryFilter filter = request.scope() == null ? access.defaultScope() : access.filter(request.scope());
        if (request.layer() != null) {
            filter = filter.and(EntryFilter.layer(request.layer()));
        }
        Optional<EntryFilter> period = request.period(clock.getZone());
        if (period.isPresent()) {
            // Whoever names a time wants what was said then, archived or not.
            return filter.and(period.get());
        }
        return request.archived() ? filter : filter.except(archive.archived());
    }

    private static List<Excerpt> find(EntrySearcher searcher, SearchRequest request, EntryFilter filter)
            throws IOException {
        int wanted = request.offset() + request.limit();
        List<Hit> hits = request.listsNewest()
                ? searcher.newest(filter, wanted).stream()
                        .map(stored -> new Hit(stored, 0, Set.of()))
                        .toList()
                : searcher.search(EntryQuery.of(request.query(), wanted), filter);
        return hits.stream()
                .skip(request.offset())
                .map(hit -> excerpt(hit, searcher.analyzer()))
                .toList();
    }

    private static Excerpt excerpt(Hit hit, TextAnalyzer analyzer) {
        return new Excerpt(hit.stored(), Snippet.of(hit.stored().entry().text(), hit.terms(), analyzer));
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
