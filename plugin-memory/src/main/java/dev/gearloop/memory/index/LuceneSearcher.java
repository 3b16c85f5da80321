package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.Corrections;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.search.CollectorManager;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.jspecify.annotations.Nullable;

/** Searches one moment of a {@link Snapshot}. */
final class LuceneSearcher implements EntrySearcher {

    /** The least share of terms that two texts have in common if they say much the same. */
    static final double SIMILAR_OVERLAP = 0.5;

    private static final float SATURATION = 1.2f;
    private static final float LENGTH_EFFECT = 0.5f;

    /** The ids of the entries that are superseded or forgotten. */
    record Hidden(Corrections corrections, Set<Set<String>> conflicts, Query query) {}

    private final IndexSearcher searcher;
    private final Query masked;
    private final Hidden hidden;

    private final LuceneAnalyzer analyzer;
    private final Map<String, IndexedFile> files;
    private final Clock clock;
    private final DocumentVectors vectors;
    private final TermLookup terms;
    private final SegmentMatches segmentMatches;
    private @Nullable WordVariants variants;
    private @Nullable DocumentSelector selector;

    LuceneSearcher(
            IndexReader reader,
            long[] maskedKeys,
            @Nullable Hidden known,
            LuceneAnalyzer analyzer,
            Map<String, IndexedFile> files,
            Clock clock,
            DocumentVectors vectors,
            SegmentMatches segmentMatches)
            throws IOException {
        this.segmentMatches = segmentMatches;
        this.vectors = vectors;
        searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
        searcher.setSimilarity(new BM25Similarity(SATURATION, LENGTH_EFFECT));
        terms = new TermLookup(searcher);
        masked = among(Fields.KEY, maskedKeys);
        this.analyzer = analyzer;
        this.files = files;
        this.clock = clock;
        hidden = known != null ? known : findHidden();
    }

    @Override
    public List<Hit> search(EntryQuery query, EntryFilter filter) throws IOException {
        return new HybridSearch(this, query, filter).ranked(clock);
    }

    @Override
    public List<Hit> candidates(EntryQuery query, EntryFilter filter) throws IOException {
        return new HybridSearch(this, query, filter).candidates();
    }

    @Override
    public List<Hit> matches(EntryQuery query, EntryFilter filter) throws IOException {
        return new HybridSearch(this, query, filter).matches();
    }

    @Override
    public List<StoredEntry> nearest(Entry entry, EntryFilter filter, int limit) throws IOException {
        Optional<MeaningSearch> search = MeaningSearch.around(this, entry);
        return search.isEmpty()
                ? List.of()
                : entries(search.get().nearest(List.of(selector().select(filter)), limit).stream()
                        .mapToInt(Integer::intValue)
                        .toArray());
    }

    @Override
    public OptionalDouble closeness(Entry one, Entry other) throws IOException {
        return vectors.closeness(Fields.vectorKey(one), Fields.vectorKey(other));
    }

    @Override
    public OptionalDouble closenessToSmallTalk(Entry entry) throws IOException {
        return vectors.closeness(Fields.vectorKey(entry), SmallTalkAxis.KEY);
    }

    @Override
    public List<StoredEntry> unembedded(EntryFilter filter, Predicate<StoredEntry> wanted, int limit)
            throws IOException {
        int[] documents = vectors.unembedded(leaves(), selector().select(filter));
        List<StoredEntry> found = new ArrayList<>();
        for (int end = documents.length; end > 0 && found.size() < limit; end -= limit) {
            entries(Arrays.copyOfRange(documents, Math.max(0, end - limit), end)).stream()
                    .filter(wanted)
                    .forEach(found::add);
        }
        return found;
    }

    @Override
    public int countUnembedded(EntryFilter filter) throws IOException {
        return vectors.unembedded(leaves(), selector().select(filter)).length;
    }

    @Override
    public List<StoredEntry> similar(EntryQuery query, EntryFilter filter) throws IOException {
        List<Hit> matches = matches(query, filter);
        Set<String> own = matches.isEmpty() ? Set.of() : new HashSet<>(analyzer.terms(query.text()));
        return matches.stream()
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .map(Hit::stored)
                .filter(stored -> TextAnalyzer.overlap(
                                own, new HashSet<>(analyzer.terms(stored.entry().text())))
                        >= SIMILAR_OVERLAP)
                .toList();
    }

    @Override
    public List<StoredEntry> newest(EntryFilter filter, int limit) throws IOException {
        return highest(Fields.AT, filter, limit);
    }

    @Override
    public List<StoredEntry> newestMessages(EntryFilter filter, int limit) throws IOException {
        DocumentSet documents = selector().select(filter);
        // One more is looked for, because only that shows that the last message's first piece was reached.
        for (int wanted = limit + 1; ; wanted *= 2) {
            List<Hit> pieces = load(new HighestDocuments(documents, Fields.AT, wanted).in(leaves()));
            Map<String, StoredEntry> messages = new LinkedHashMap<>();
            // A first piece that was indexed again comes out of order.
            pieces.forEach(piece -> messages.merge(
                    piece.messageId(),
                    piece.stored(),
                    (known, earlier) -> known.id().equals(piece.messageId()) ? known : earlier));
            if (messages.size() > limit || pieces.size() < wanted) {
                return messages.values().stream().limit(limit).toList();
            }
        }
    }

    @Override
    public List<StoredEntry> mostUseful(EntryFilter filter, int limit) throws IOException {
        return highest(Fields.USE, filter, limit);
    }

    @Override
    public List<StoredEntry> list(EntryFilter filter) throws IOException {
        return all(toQuery(filter));
    }

    @Override
    public int count(EntryFilter filter) throws IOException {
        // Single values are looked up by the thousand, and a set would cost a bit for every document each time.
        return filter instanceof EntryFilter.Has
                ? searcher.count(toQuery(filter))
                : selector().select(filter).size();
    }

    @Override
    public boolean exists(EntryFilter filter) throws IOException {
        if (filter instanceof EntryFilter.Has has) {
            // Most look-ups find nothing, and the dictionary tells that without a query.
            return searcher.getIndexReader().docFreq(Fields.tag(has.key(), has.value())) > 0 && count(filter) > 0;
        }
        return !selector().select(filter).isEmpty();
    }

    @Override
    public boolean isHidden(String id) {
        return hidden.corrections().hidden().contains(id);
    }

    @Override
    public Set<Set<String>> conflicts() {
        return hidden.conflicts();
    }

    @Override
    public List<EntryLocation> locations() {
        return files.keySet().stream()
                .sorted()
                .flatMap(path -> EntryLocation.parse(path).stream())
                .toList();
    }

    @Override
    public Set<String> values(EntryFilter.Key key) throws IOException {
        return Fields.values(leaves(), key);
    }

    @Override
    public LuceneAnalyzer analyzer() {
        return analyzer;
    }

    @Override
    public List<String> problems(Predicate<Partition> wanted) {
        return files.entrySet().stream()
                .filter(file -> !file.getValue().problem().isEmpty()
                        && wanted.test(
                                EntryLocation.parse(file.getKey()).orElseThrow().partition()))
                .map(file -> file.getKey() + ": " + file.getValue().problem())
                .sorted()
                .toList();
    }

    /** Returns the best matches of a scoring query in each pool, in no order. */
    List<ScoreDoc> best(Query scoring, List<DocumentSet> pools, int limit) throws IOException {
        CollectorManager<?, List<ScoreDoc>> best = new BestDocuments(pools, limit);
        return searcher.search(scoring, best);
    }

    TermLookup terms() {
        return terms;
    }

    /** Returns the inverse document frequency of a term that so many entries have. */
    double weight(int frequency) {
        return Math.log(1 + searcher.getIndexReader().maxDoc() / (double) Math.max(1, frequency));
    }

    WordVariants variants() throws IOException {
        if (variants == null) {
            variants = new WordVariants(searcher.getIndexReader());
        }
        return variants;
    }

    DocumentVectors vectors() {
        return vectors;
    }

    List<LeafReaderContext> leaves() {
        return searcher.getIndexReader().leaves();
    }

    Hidden hidden() {
        return hidden;
    }

    private Query toQuery(EntryFilter filter) {
        return FilterQueries.without(FilterQueries.toQuery(filter, hidden.query()), masked);
    }

    private List<StoredEntry> all(Query query) throws IOException {
        int count = searcher.count(query);
        return count == 0 ? List.of() : entries(searcher.search(query, count).scoreDocs);
    }

    private List<StoredEntry> highest(String field, EntryFilter filter, int limit) throws IOException {
        return entries(new HighestDocuments(selector().select(filter), field, limit).in(leaves()));
    }

    DocumentSelector selector() throws IOException {
        if (selector == null) {
            selector = new DocumentSelector(searcher, segmentMatches, hidden.query(), masked);
        }
        return selector;
    }

    private Hidden findHidden() throws IOException {
        List<StoredEntry> hiding = all(FilterQueries.without(new TermQuery(Fields.HIDING), masked));
        Corrections corrections =
                new Corrections(hiding.stream().map(StoredEntry::entry).toList());
        long[] hashes = corrections.hidden().stream()
                .mapToLong(id -> Fields.hash(0, id))
                .toArray();
        return new Hidden(corrections, corrections.conflicts(), among(Fields.ID_HASH, hashes));
    }

    private static Query among(String field, long[] values) {
        return values.length == 0 ? new MatchNoDocsQuery() : NumericDocValuesField.newSlowSetQuery(field, values);
    }

    private List<StoredEntry> entries(ScoreDoc[] hits) throws IOException {
        return entries(Stream.of(hits).mapToInt(hit -> hit.doc).toArray());
    }

    private List<StoredEntry> entries(int[] documents) throws IOException {
        return load(documents).stream().map(Hit::stored).toList();
    }

    List<Hit> load(int[] documents) throws IOException {
        List<LeafReaderContext> leaves = leaves();
        BinaryDocValues[] payloads = new BinaryDocValues[leaves.size()];
        List<Hit> entries = new ArrayList<>();
        for (int hit : documents) {
            int leaf = ReaderUtil.subIndex(hit, leaves);
            int document = hit - leaves.get(leaf).docBase;
            if (payloads[leaf] == null || payloads[leaf].docID() > document) {
                payloads[leaf] = DocValues.getBinary(leaves.get(leaf).reader(), Fields.PAYLOAD);
            }
            if (!payloads[leaf].advanceExact(document)) {
                throw new CorruptIndexException("A document has no entry", "index");
            }
            entries.add(Payload.decode(payloads[leaf].binaryValue()));
        }
        return entries;
    }
}
