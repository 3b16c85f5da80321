package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.retrieval.Embedding;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.retrieval.NamedDate;
import dev.gearloop.memory.retrieval.Ranking;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;

/** One search: it gathers candidates by words and by meaning, and measures each of them in both ways. */
final class HybridSearch {
    // Ranking reorders the matches, so more are fetched than are asked for.
    private static final int SPARE_FACTS = 10;
    private static final int SPARE_EPISODES = 40;
    private static final int SPARE_NEAREST = 10;
    private static final float NEAR_BOOST = 2;

    private static final EntryFilter ASSISTANT = EntryFilter.Flag.ASSISTANT.except(EntryFilter.Flag.CURATED);
    private static final EntryFilter OTHERS = EntryFilter.layer(Layer.EPISODIC)
            .or(EntryFilter.layer(Layer.WORKING))
            .except(EntryFilter.Flag.ASSISTANT);

    private record Nearest(Optional<MeaningSearch> search, List<Integer> documents, boolean englishOnly) {}

    private final LuceneSearcher searcher;
    private final EntryQuery query;
    private final DocumentSet searched;
    private final Map<Integer, Float> wordScores = new HashMap<>();
    private boolean englishOnly;

    HybridSearch(LuceneSearcher searcher, EntryQuery query, EntryFilter filter) throws IOException {
        this.searcher = searcher;
        this.query = query;
        searched = searcher.selector().select(filter);
    }

    List<Hit> matches() throws IOException {
        if (searched.isEmpty()) {
            return List.of();
        }
        QueryWords words = new QueryWords(searcher, query, QueryWords.Tolerance.EXACT);
        collect(anyOf(words.clauses(Fields.TEXT, 1)), List.of(searched), query.limit());
        return hits(words, Optional.empty());
    }

    List<Hit> candidates() throws IOException {
        QueryWords words = new QueryWords(searcher, query, QueryWords.Tolerance.FORMS);
        List<DocumentSet> pools = pools(EntryFilter.Flag.CURATED, ASSISTANT, OTHERS);
        CompletableFuture<Nearest> nearest = startNearest(pools, query.limit());
        try {
            collect(anyOf(words.clauses(Fields.TEXT, 1)), pools, query.limit());
        } finally {
            awaitEnd(nearest);
        }
        return hits(words, add(nearest));
    }

    List<Hit> ranked(Clock clock) throws IOException {
        Optional<NamedDate> date = NamedDate.in(query.text(), LocalDate.now(clock));
        // "Yesterday" names a day. An old entry that has the word meant another.
        EntryQuery timeless = query.withText(date.map(NamedDate::rest).orElse(query.text()));
        List<DocumentSet> facts = pools(EntryFilter.Flag.CURATED);
        List<DocumentSet> episodes =
                pools(ASSISTANT, OTHERS.except(EntryFilter.Flag.ASKS), OTHERS.and(EntryFilter.Flag.ASKS));
        if (date.isPresent()) {
            episodes.add(0, searcher.selector().select(date.get().whenTold(clock.getZone()), searched));
        }
        CompletableFuture<Nearest> nearest =
                startNearest(Stream.concat(facts.stream(), episodes.stream()).toList(), query.limit() + SPARE_NEAREST);
        QueryWords words;
        try {
            words = new QueryWords(searcher, timeless, QueryWords.Tolerance.UNKNOWN_WORDS);
            collect(words, facts, episodes);
            if (wordScores.size() < query.limit()) {
                words = new QueryWords(searcher, timeless, QueryWords.Tolerance.ALL_WORDS);
                collect(words, facts, episodes);
            }
        } finally {
            awaitEnd(nearest);
        }
        Optional<MeaningSearch> meaning = add(nearest);
        return new Ranking(query.text(), clock)
                .order(hits(words, meaning), words.isSingle()).stream()
                        .filter(this::isFoundForAReason)
                        .limit(query.limit())
                        .toList();
    }

    private boolean isFoundForAReason(Hit hit) {
        String text = hit.stored().entry().text();
        // "Ok" is found through its neighbours, and an English model takes any foreign text for close to anything odd.
        return hit.words().shareOfAll() > 0
                || !(searcher.analyzer().keywords(text).isEmpty()
                        || (englishOnly
                                && hit.meaning().isPresent()
                                && searcher.analyzer().isForeign(text)));
    }

    private void collect(QueryWords words, List<DocumentSet> facts, List<DocumentSet> episodes) throws IOException {
        collect(anyOf(words.clauses(Fields.TEXT, 1 + NEAR_BOOST)), facts, query.limit() + SPARE_FACTS);
        List<Query> clauses = words.clauses(Fields.NEAR, NEAR_BOOST);
        clauses.addAll(words.clauses(Fields.TEXT, 1));
        collect(anyOf(clauses), episodes, query.limit() + SPARE_EPISODES);
    }

    private void collect(Query scoring, List<DocumentSet> pools, int limit) throws IOException {
        searcher.best(scoring, pools, limit).forEach(hit -> wordScores.merge(hit.doc, hit.score, Math::max));
    }

    /** It may run on another thread, which shares nothing with the search by words but the index's reader and the pools. */
    private CompletableFuture<Nearest> startNearest(List<DocumentSet> pools, int limit) {
        return CompletableFuture.supplyAsync(
                () -> Uncheck.get(() -> findNearest(pools, limit)),
                query.embedding().executor());
    }

    private Nearest findNearest(List<DocumentSet> pools, int limit) throws IOException {
        Optional<Embedding> embedding = query.embedding().get();
        Optional<MeaningSearch> meaning =
                embedding.isEmpty() ? Optional.empty() : MeaningSearch.of(searcher, embedding.get());
        return new Nearest(
                meaning,
                meaning.isEmpty() ? List.of() : meaning.get().nearest(pools, limit),
                embedding.filter(Embedding::isEnglishOnly).isPresent());
    }

    // Also after a failure or an interrupt: the index may be closed once this search has returned.
    private static void awaitEnd(CompletableFuture<Nearest> nearest) {
        nearest.handle((found, failure) -> true).join();
    }

    /** An entry that only its meaning finds has few of the words, so its score by words counts as 0. */
    private Optional<MeaningSearch> add(CompletableFuture<Nearest> ended) throws IOException {
        try {
            Nearest nearest = ended.join();
            englishOnly = nearest.englishOnly();
            nearest.documents().forEach(document -> wordScores.putIfAbsent(document, 0f));
            return nearest.search();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw failure.getCause();
            }
            throw e;
        }
    }

    private List<Hit> hits(QueryWords words, Optional<MeaningSearch> meaning) throws IOException {
        int[] documents = wordScores.keySet().stream()
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        List<Hit> loaded = searcher.load(documents);
        List<Set<String>> terms = searcher.terms().termsIn(documents, words.terms());
        List<Hit> hits = new ArrayList<>();
        for (int index = 0; index < documents.length; index++) {
            hits.add(new Hit(
                    loaded.get(index).stored(),
                    loaded.get(index).messageId(),
                    wordScores.getOrDefault(documents[index], 0f),
                    words.match(terms.get(index)),
                    meaning.isEmpty() ? Optional.empty() : meaning.get().match(documents[index])));
        }
        return hits;
    }

    private List<DocumentSet> pools(EntryFilter... kinds) throws IOException {
        List<DocumentSet> pools = new ArrayList<>();
        for (EntryFilter kind : kinds) {
            pools.add(searcher.selector().select(kind, searched));
        }
        return pools;
    }

    private static Query anyOf(List<Query> clauses) {
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        clauses.forEach(clause -> any.add(clause, BooleanClause.Occur.SHOULD));
        return any.build();
    }
}
