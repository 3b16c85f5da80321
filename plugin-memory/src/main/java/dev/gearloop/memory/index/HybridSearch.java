package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.retrieval.Embedding;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.retrieval.NamedDate;
import dev.gearloop.memory.retrieval.Ranking;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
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
        return List.copyOf(load(wordScores.keySet(), words).values());
    }

    List<Hit> candidates() throws IOException {
        QueryWords words = new QueryWords(searcher, query, QueryWords.Tolerance.FORMS);
        List<DocumentSet> pools = pools(EntryFilter.Flag.CURATED, ASSISTANT, OTHERS);
        try (RunOnce<Nearest> nearest = offerNearest(pools, query.limit())) {
            collect(anyOf(words.clauses(Fields.TEXT, 1)), pools, query.limit());
            return hits(words, nearest);
        }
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
        Ranking ranking = new Ranking(query.text(), date, clock.getZone());
        List<DocumentSet> pools =
                Stream.concat(facts.stream(), episodes.stream()).toList();
        try (RunOnce<Nearest> nearest = offerNearest(pools, query.limit() + SPARE_NEAREST)) {
            QueryWords words = new QueryWords(searcher, timeless, QueryWords.Tolerance.UNKNOWN_WORDS);
            collect(words, facts, episodes);
            if (wordScores.size() < query.limit()) {
                words = new QueryWords(searcher, timeless, QueryWords.Tolerance.ALL_WORDS);
                collect(words, facts, episodes);
            }
            List<Hit> hits = hits(words, nearest);
            boolean englishOnly = nearest.get().englishOnly();
            return ranking.order(hits, words.isSingle()).stream()
                    .filter(hit -> isFoundForAReason(hit, englishOnly))
                    .limit(query.limit())
                    .toList();
        }
    }

    private boolean isFoundForAReason(Hit hit, boolean englishOnly) {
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

    /**
     * If the embedding is ready while the words are still searched for, another thread begins this. It shares nothing with that
     * search but the index's reader and the pools. Close it before returning, also after a failure: the index may then be closed.
     */
    private RunOnce<Nearest> offerNearest(List<DocumentSet> pools, int limit) {
        RunOnce<Nearest> nearest = new RunOnce<>(() -> findNearest(pools, limit));
        query.embedding().whenReady(nearest);
        return nearest;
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

    private List<Hit> hits(QueryWords words, RunOnce<Nearest> pending) throws IOException {
        // These are loaded first, because the embedding may not be ready yet.
        SortedMap<Integer, Hit> found = load(wordScores.keySet(), words);
        Nearest nearest = pending.get();
        if (nearest.search().isEmpty()) {
            return List.copyOf(found.values());
        }
        Set<Integer> byMeaningAlone = new HashSet<>(nearest.documents());
        byMeaningAlone.removeAll(found.keySet());
        found.putAll(load(byMeaningAlone, words));
        List<Hit> hits = new ArrayList<>();
        for (Map.Entry<Integer, Hit> hit : found.entrySet()) {
            hits.add(hit.getValue().withMeaning(nearest.search().get().match(hit.getKey())));
        }
        return hits;
    }

    /** An entry that only its meaning finds has few of the words, so its score by words counts as 0. */
    private SortedMap<Integer, Hit> load(Set<Integer> wanted, QueryWords words) throws IOException {
        int[] documents = wanted.stream().mapToInt(Integer::intValue).sorted().toArray();
        List<Hit> loaded = searcher.load(documents);
        List<Set<String>> terms = searcher.terms().termsIn(documents, words.terms());
        SortedMap<Integer, Hit> hits = new TreeMap<>();
        for (int index = 0; index < documents.length; index++) {
            Hit plain = loaded.get(index);
            float score = wordScores.getOrDefault(documents[index], 0f);
            hits.put(
                    documents[index],
                    new Hit(plain.stored(), plain.messageId(), score, words.match(terms.get(index)), Optional.empty()));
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
