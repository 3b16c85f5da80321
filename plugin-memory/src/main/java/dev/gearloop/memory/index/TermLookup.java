package dev.gearloop.memory.index;

import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.jspecify.annotations.Nullable;

/** Looks each term up once in every segment's dictionary, however often it is counted, scored and matched. Not thread-safe. */
final class TermLookup {
    private static final int MAX_KEPT = 2_000;

    private final IndexSearcher searcher;
    private final Map<Term, TermStates> found = new HashMap<>();
    private final Map<String, @Nullable TermsEnum[]> dictionaries = new HashMap<>();

    TermLookup(IndexSearcher searcher) {
        this.searcher = searcher;
    }

    /** Returns in roughly how many entries a term occurs. */
    int frequency(String term) throws IOException {
        return find(new Term(Fields.TEXT, term)).docFreq();
    }

    Query query(String field, String text) throws IOException {
        Term term = new Term(field, text);
        return new TermQuery(term, find(term));
    }

    /** Returns which terms each document has. The documents come in order, so each term's postings are read once. */
    List<Set<String>> termsIn(int[] documents, Collection<String> terms) throws IOException {
        List<Set<String>> present = Stream.<Set<String>>generate(HashSet::new)
                .limit(documents.length)
                .toList();
        int first = 0;
        for (LeafReaderContext leaf : searcher.getLeafContexts()) {
            int end = first;
            while (end < documents.length
                    && documents[end] < leaf.docBase + leaf.reader().maxDoc()) {
                end++;
            }
            if (end > first) {
                TermsEnum dictionary = dictionary(leaf, Fields.TEXT);
                for (String term : terms) {
                    DocIdSetIterator having = postings(dictionary, leaf, new Term(Fields.TEXT, term));
                    for (int index = first; index < end; index++) {
                        int document = documents[index] - leaf.docBase;
                        if ((having.docID() < document ? having.advance(document) : having.docID()) == document) {
                            present.get(index).add(term);
                        }
                    }
                }
            }
            first = end;
        }
        return present;
    }

    private DocIdSetIterator postings(TermsEnum dictionary, LeafReaderContext leaf, Term term) throws IOException {
        TermState state = find(term).get(leaf);
        if (state == null) {
            return DocIdSetIterator.empty();
        }
        dictionary.seekExact(term.bytes(), state);
        return dictionary.postings(null, PostingsEnum.NONE);
    }

    private TermStates find(Term term) throws IOException {
        TermStates states = found.get(term);
        if (states == null) {
            if (found.size() == MAX_KEPT) {
                found.clear();
            }
            states = new TermStates(searcher.getTopReaderContext());
            for (LeafReaderContext leaf : searcher.getLeafContexts()) {
                TermsEnum dictionary = dictionary(leaf, term.field());
                if (dictionary.seekExact(term.bytes())) {
                    states.register(dictionary.termState(), leaf.ord, dictionary.docFreq(), dictionary.totalTermFreq());
                }
            }
            found.put(term, states);
        }
        return states;
    }

    // To open one costs more than a look-up.
    private TermsEnum dictionary(LeafReaderContext leaf, String field) throws IOException {
        @Nullable
        TermsEnum[] open = dictionaries.computeIfAbsent(
                field, name -> new TermsEnum[searcher.getLeafContexts().size()]);
        TermsEnum dictionary = open[leaf.ord];
        if (dictionary == null) {
            dictionary = Terms.getTerms(leaf.reader(), field).iterator();
            open[leaf.ord] = dictionary;
        }
        return dictionary;
    }
}
