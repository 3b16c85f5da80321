package dev.gearloop.memory.index;

import dev.gearloop.memory.retrieval.EntryFilter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;

/**
 * Applies filters that most documents may pass. A whole filter names a session, so Lucene's own cache would miss it, but
 * its parts recur. Their matches are kept, and combined 64 documents at a time. Not thread-safe.
 */
final class DocumentSelector {
    private static final int KEPT_SELECTIONS = 16;

    private record Selection(EntryFilter filter, DocumentSet among) {}

    // A session's searches repeat their filters, until a write brings a new searcher.
    private final RecentValues<Selection, DocumentSet> latest = new RecentValues<>(KEPT_SELECTIONS);
    private final IndexSearcher searcher;
    private final SegmentMatches matches;
    private final Query hidden;
    private final DocumentSet everything;

    /** {@code hidden} selects what is superseded or forgotten, and {@code masked} what counts as deleted. */
    DocumentSelector(IndexSearcher searcher, SegmentMatches matches, Query hidden, Query masked) throws IOException {
        this.searcher = searcher;
        this.matches = matches;
        this.hidden = hidden;
        List<FixedBitSet> segments = new ArrayList<>();
        for (LeafReaderContext leaf : searcher.getLeafContexts()) {
            FixedBitSet live = live(leaf);
            live.andNot(matches.of(masked, searcher, leaf));
            segments.add(live);
        }
        everything = new DocumentSet(segments);
    }

    DocumentSet select(EntryFilter filter) throws IOException {
        return select(filter, everything);
    }

    DocumentSet select(EntryFilter filter, DocumentSet among) throws IOException {
        return latest.get(new Selection(filter, among), () -> apply(filter, among));
    }

    private DocumentSet apply(EntryFilter filter, DocumentSet among) throws IOException {
        List<FixedBitSet> segments = new ArrayList<>();
        for (LeafReaderContext leaf : searcher.getLeafContexts()) {
            segments.add(passing(filter, among.in(leaf), leaf));
        }
        return new DocumentSet(segments);
    }

    private FixedBitSet passing(EntryFilter filter, FixedBitSet among, LeafReaderContext leaf) throws IOException {
        FixedBitSet documents = among.clone();
        retain(filter, documents, leaf);
        return documents;
    }

    private void retain(EntryFilter filter, FixedBitSet documents, LeafReaderContext leaf) throws IOException {
        if (documents.scanIsEmpty()) {
            return;
        }
        if (filter instanceof EntryFilter.All all) {
            for (EntryFilter part : all.parts()) {
                retain(part, documents, leaf);
            }
        } else if (filter instanceof EntryFilter.Any any) {
            FixedBitSet some = new FixedBitSet(documents.length());
            for (EntryFilter part : any.parts()) {
                some.or(passing(part, documents, leaf));
            }
            documents.and(some);
        } else if (filter instanceof EntryFilter.Except except) {
            retain(except.wanted(), documents, leaf);
            documents.andNot(passing(except.unwanted(), documents, leaf));
        } else if (filter instanceof EntryFilter.Between) {
            documents.and(matchesAmong(FilterQueries.toQuery(filter, hidden), documents, leaf));
        } else {
            documents.and(matches.of(FilterQueries.toQuery(filter, hidden), searcher, leaf));
        }
    }

    /** A range of times seldom recurs. Asked about few documents, it looks each one up instead of listing all that it has. */
    private FixedBitSet matchesAmong(Query query, FixedBitSet documents, LeafReaderContext leaf) throws IOException {
        FixedBitSet found = new FixedBitSet(documents.length());
        ScorerSupplier supplier = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1)
                .scorerSupplier(leaf);
        if (supplier != null) {
            int count = documents.cardinality();
            Scorer scorer = supplier.get(count);
            found.or(
                    scorer.twoPhaseIterator() == null
                            ? scorer.iterator()
                            : ConjunctionUtils.intersectIterators(
                                    List.of(new BitSetIterator(documents, count), scorer.iterator())));
        }
        return found;
    }

    private static FixedBitSet live(LeafReaderContext leaf) {
        org.apache.lucene.util.Bits live = leaf.reader().getLiveDocs();
        if (live != null) {
            return FixedBitSet.copyOf(live);
        }
        FixedBitSet all = new FixedBitSet(leaf.reader().maxDoc());
        all.set(0, all.length());
        return all;
    }
}
