package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SegmentRowsTest {
    private static final List<Integer> KEYS = List.of(7, 8, 7, 900);

    private final RowsByKey known = new RowsByKey();
    private final SegmentRows rows = new SegmentRows(Fields.VECTOR, KEYS.size());
    private DirectoryReader reader;

    @BeforeEach
    void index() throws IOException {
        try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(null))) {
            for (int key : KEYS) {
                writer.addDocument(List.of(new NumericDocValuesField(Fields.VECTOR, key)));
            }
            reader = DirectoryReader.open(writer);
        }
        addRowsUpTo(100);
    }

    @AfterEach
    void close() throws IOException {
        reader.close();
    }

    @Test
    void rowLeadsToEveryDocumentThatSharesItAndNoOther() {
        assertThat(rows.documentsOf(new int[] {7})).containsExactlyInAnyOrder(0, 2);
    }

    @Test
    void rowThatArrivesAfterASearchLeadsToItsDocument() throws IOException {
        assertThat(rows.documentsOf(new int[] {8, 900})).containsExactly(1);

        addRowsUpTo(1_000);

        assertThat(rows.documentsOf(new int[] {8, 900})).containsExactly(1, 3);
    }

    /** Each row's key is its number. */
    private void addRowsUpTo(int size) throws IOException {
        known.reserve(size);
        while (known.size() < size) {
            known.add(known.size());
        }
        rows.catchUp(reader.leaves().get(0).reader(), known);
    }
}
