package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.retrieval.EntryFilter;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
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
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.Test;

class DocumentSelectorTest {
    private static final int IDS = 50;
    private static final int TIMES = 1_000;
    private static final List<EntryFilter.Flag> FLAGS = List.of(EntryFilter.Flag.values());

    private final Random random = new Random(1);

    @Test
    void agreesWithLucenesOwnQueriesWhileTheIndexChanges() throws IOException {
        SegmentMatches kept = new SegmentMatches();
        int selected = 0;
        try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig())) {
            for (int round = 0; round < 5; round++) {
                addDocuments(writer);
                writer.deleteDocuments(anyId());
                try (DirectoryReader reader = DirectoryReader.open(writer)) {
                    selected += compareRandomFilters(new IndexSearcher(reader), kept);
                }
            }
        }
        assertThat(selected).isPositive();
    }

    @Test
    void sameFilterAmongOtherDocumentsSelectsAnew() throws IOException {
        try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig())) {
            addDocuments(writer);
            try (DirectoryReader reader = DirectoryReader.open(writer)) {
                Query none = new MatchNoDocsQuery();
                DocumentSelector selector =
                        new DocumentSelector(new IndexSearcher(reader), new SegmentMatches(), none, none);
                DocumentSet first = selector.select(EntryFilter.id("1"));
                DocumentSet second = selector.select(EntryFilter.id("2"));

                assertThat(selector.select(EntryFilter.id("1"), first).isEmpty())
                        .isFalse();
                assertThat(selector.select(EntryFilter.id("1"), second).isEmpty())
                        .isTrue();
            }
        }
    }

    /** Returns how many documents they selected. */
    private int compareRandomFilters(IndexSearcher searcher, SegmentMatches kept) throws IOException {
        Query hidden = new TermQuery(anyId());
        Query masked = new TermQuery(anyId());
        DocumentSelector selector = new DocumentSelector(searcher, kept, hidden, masked);
        int selected = 0;
        for (int number = 0; number < 100; number++) {
            EntryFilter filter = anyFilter(3);
            Query query = FilterQueries.without(FilterQueries.toQuery(filter, hidden), masked);
            List<Integer> expected = Stream.of(searcher.search(query, Integer.MAX_VALUE).scoreDocs)
                    .map(hit -> hit.doc)
                    .sorted()
                    .toList();

            assertThat(listed(selector.select(filter), searcher.getLeafContexts()))
                    .as("%s", filter)
                    .isEqualTo(expected);
            selected += expected.size();
        }
        return selected;
    }

    private void addDocuments(IndexWriter writer) throws IOException {
        for (int number = 0; number < 700; number++) {
            List<Field> fields = new ArrayList<>(List.of(field(anyId())));
            fields.add(new LongField(Fields.AT, random.nextInt(TIMES), Field.Store.NO));
            FLAGS.stream().filter(flag -> random.nextBoolean()).forEach(flag -> fields.add(field(Fields.tag(flag))));
            writer.addDocument(fields);
        }
    }

    private EntryFilter anyFilter(int depth) {
        return switch (random.nextInt(depth == 0 ? 5 : 11)) {
            case 0 -> EntryFilter.id(String.valueOf(random.nextInt(IDS)));
            case 1 -> FLAGS.get(random.nextInt(FLAGS.size()));
            case 2 ->
                new EntryFilter.Between(
                        Instant.ofEpochMilli(random.nextInt(TIMES)), Instant.ofEpochMilli(random.nextInt(2 * TIMES)));
            case 3 -> new EntryFilter.Hidden();
            case 4 -> random.nextBoolean() ? EntryFilter.everything() : EntryFilter.nothing();
            case 5, 6 -> anyFilter(depth - 1).and(anyFilter(depth - 1));
            case 7, 8 -> anyFilter(depth - 1).or(anyFilter(depth - 1));
            default -> anyFilter(depth - 1).except(anyFilter(depth - 1));
        };
    }

    private Term anyId() {
        return Fields.tag(EntryFilter.Key.ID, String.valueOf(random.nextInt(IDS)));
    }

    private static Field field(Term tag) {
        return new StringField(tag.field(), tag.text(), Field.Store.NO);
    }

    private static List<Integer> listed(DocumentSet documents, List<LeafReaderContext> leaves) {
        return leaves.stream()
                .flatMap(leaf -> IntStream.range(0, leaf.reader().maxDoc())
                        .filter(documents.in(leaf)::get)
                        .mapToObj(document -> leaf.docBase + document))
                .toList();
    }
}
