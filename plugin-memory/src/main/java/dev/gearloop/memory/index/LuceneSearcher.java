package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.CollectorManager;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The entries at one moment. Valid only inside {@link LuceneRetriever#read}. */
public final class LuceneSearcher {
    private static final float SATURATION = 1.2f;
    private static final float LENGTH_EFFECT = 0.5f;

    /** The ids of the entries that are superseded or forgotten. */
    record Hidden(Set<String> ids, Query query) {}

    /** An entry that a search found, and which of the searched terms its own text has. */
    public record Match(StoredEntry stored, double score, Set<String> terms) {}

    private final IndexSearcher searcher;
    private final Query masked;
    private final Hidden hidden;
    private final LuceneAnalyzer words;
    private final Map<String, IndexedFile> files;

    LuceneSearcher(
            IndexReader reader,
            long[] maskedKeys,
            @Nullable Hidden known,
            LuceneAnalyzer words,
            Map<String, IndexedFile> files)
            throws IOException {
        searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
        searcher.setSimilarity(new BM25Similarity(SATURATION, LENGTH_EFFECT));
        masked = among(Fields.KEY, maskedKeys);
        this.words = words;
        this.files = files;
        hidden = known != null ? known : findHidden();
    }

    public LuceneAnalyzer words() {
        return words;
    }

    /** Narrows a query to the entries that are neither superseded nor forgotten. */
    public Query current(Query query) {
        return Fields.without(query, hidden.query());
    }

    public boolean isHidden(String id) {
        return hidden.ids().contains(id);
    }

    public int count(Query query) throws IOException {
        return searcher.count(Fields.without(query, masked));
    }

    public boolean has(Fields.Tag tag, String value) throws IOException {
        return searcher.getIndexReader().docFreq(tag.term(value)) > 0 && count(tag.is(value)) > 0;
    }

    /** Returns the copies of an entry. Two machines that import one source each write a copy. */
    public List<StoredEntry> byId(String id) throws IOException {
        return all(Fields.Tag.ID.is(id));
    }

    public List<StoredEntry> all(Query query) throws IOException {
        int count = count(query);
        return count == 0 ? List.of() : load(searcher.search(Fields.without(query, masked), count).scoreDocs);
    }

    /** Returns the entries with the highest values of a field. Of equals, the one written last comes first. */
    public List<StoredEntry> highest(Query query, String field, int limit) throws IOException {
        Sort order = new Sort(
                LongField.newSortField(field, true, SortedNumericSelector.Type.MIN),
                new SortField(null, SortField.Type.DOC, true));
        return load(searcher.search(Fields.without(query, masked), limit, order).scoreDocs);
    }

    /** Returns the best matches of a scoring query among those that a filter lets through, in no order. */
    public List<Match> best(Query query, Query filter, Collection<String> terms, int limit) throws IOException {
        Weight passing = searcher.createWeight(
                searcher.rewrite(Fields.without(filter, masked)), ScoreMode.COMPLETE_NO_SCORES, 1);
        CollectorManager<?, ScoreDoc[]> best = new BestDocuments(passing, limit);
        ScoreDoc[] hits = searcher.search(query, best);
        List<StoredEntry> entries = load(hits);
        List<Match> matches = IntStream.range(0, hits.length)
                .mapToObj(index -> new Match(entries.get(index), hits[index].score, new HashSet<>()))
                .toList();
        for (LeafReaderContext leaf : searcher.getIndexReader().leaves()) {
            int[] inLeaf = IntStream.range(0, hits.length)
                    .filter(index -> hits[index].doc >= leaf.docBase
                            && hits[index].doc < leaf.docBase + leaf.reader().maxDoc())
                    .toArray();
            if (inLeaf.length > 0 && !terms.isEmpty()) {
                TermsEnum dictionary =
                        Terms.getTerms(leaf.reader(), Fields.TEXT).iterator();
                for (String term : terms) {
                    DocIdSetIterator having = dictionary.seekExact(new BytesRef(term))
                            ? dictionary.postings(null, PostingsEnum.NONE)
                            : DocIdSetIterator.empty();
                    for (int index : inLeaf) {
                        int document = hits[index].doc - leaf.docBase;
                        if ((having.docID() < document ? having.advance(document) : having.docID()) == document) {
                            matches.get(index).terms().add(term);
                        }
                    }
                }
            }
        }
        return matches;
    }

    /** Returns in roughly how many entries a term occurs. */
    public int frequency(String term) throws IOException {
        return searcher.getIndexReader().docFreq(new Term(Fields.TEXT, term));
    }

    /** Returns roughly how many entries there are. */
    public int size() {
        return searcher.getIndexReader().maxDoc();
    }

    public List<EntryLocation> files() {
        return files.keySet().stream()
                .sorted()
                .flatMap(path -> EntryLocation.parse(path).stream())
                .toList();
    }

    /** Returns what is wrong with the files in some places, a line for each. */
    public List<String> problems(Predicate<Partition> wanted) {
        return files.entrySet().stream()
                .filter(file -> !file.getValue().problem().isEmpty()
                        && wanted.test(
                                EntryLocation.parse(file.getKey()).orElseThrow().partition()))
                .map(file -> file.getKey() + ": " + file.getValue().problem())
                .sorted()
                .toList();
    }

    Hidden hidden() {
        return hidden;
    }

    private Hidden findHidden() throws IOException {
        Set<String> ids = new HashSet<>();
        for (StoredEntry hiding : all(Fields.Mark.HIDING.query())) {
            ids.addAll(hiding.entry().ids(Entry.SUPERSEDES));
            if (EntryDocument.isOutOfSight(hiding.entry())) {
                ids.add(hiding.id());
            }
        }
        return new Hidden(
                ids,
                among(
                        Fields.ID_HASH,
                        ids.stream().mapToLong(id -> Fields.hash(0, id)).toArray()));
    }

    private static Query among(String field, long[] values) {
        return values.length == 0 ? new MatchNoDocsQuery() : NumericDocValuesField.newSlowSetQuery(field, values);
    }

    private List<StoredEntry> load(ScoreDoc[] hits) throws IOException {
        List<LeafReaderContext> leaves = searcher.getIndexReader().leaves();
        BinaryDocValues[] payloads = new BinaryDocValues[leaves.size()];
        List<StoredEntry> entries = new ArrayList<>();
        for (ScoreDoc hit : hits) {
            int leaf = ReaderUtil.subIndex(hit.doc, leaves);
            int document = hit.doc - leaves.get(leaf).docBase;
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
