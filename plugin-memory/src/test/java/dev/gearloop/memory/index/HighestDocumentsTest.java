package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.retrieval.EntryFilter;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.Test;

class HighestDocumentsTest {
    @Test
    void agreesWithLucenesOwnSort() throws IOException {
        Random random = new Random(1);
        try (IndexWriter writer =
                new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig().setMaxBufferedDocs(900))) {
            for (int number = 0; number < 3_000; number++) {
                Term id = Fields.tag(EntryFilter.Key.ID, String.valueOf(random.nextInt(9)));
                writer.addDocument(List.of(
                        new LongField("at", random.nextInt(40), Field.Store.NO),
                        new StringField(id.field(), id.text(), Field.Store.NO)));
            }
            writer.deleteDocuments(Fields.tag(EntryFilter.Key.ID, "0"));
            try (DirectoryReader reader = DirectoryReader.open(writer)) {
                IndexSearcher searcher = new IndexSearcher(reader);
                Sort order = new Sort(
                        LongField.newSortField("at", true, SortedNumericSelector.Type.MIN),
                        new SortField(null, SortField.Type.DOC, true));
                DocumentSelector selector = new DocumentSelector(
                        searcher, new SegmentMatches(), new MatchNoDocsQuery(), new MatchNoDocsQuery());
                for (EntryFilter filter : List.of(EntryFilter.everything(), EntryFilter.id("3"))) {
                    Query query = FilterQueries.toQuery(filter, new MatchNoDocsQuery());
                    for (int limit : List.of(1, 100, 5_000)) {
                        int[] found = new HighestDocuments(selector.select(filter), "at", limit).in(reader.leaves());
                        assertThat(IntStream.of(found).boxed().toList())
                                .isEqualTo(Stream.of(searcher.search(query, limit, order).scoreDocs)
                                        .map(hit -> hit.doc)
                                        .toList());
                    }
                }
            }
        }
    }
}
