package dev.gearloop.memory.index;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.util.ArrayUtil;

/** Tells which row of the vectors each document of a segment names in one field, and the reverse. Not thread-safe. */
final class SegmentRows {
    // Neighbouring rows share a list of documents. One list for each row would take megabytes in every segment.
    private static final int ROWS_PER_LIST = 16;

    private final String field;
    private final int[] rows;
    private int vectorsSeen;
    // The lists, each value a document plus one, so that 0 ends a list. They are made when first needed.
    private int[] firstInList = new int[0];
    private int[] nextInList = new int[0];

    SegmentRows(String field, int documents) {
        this.field = field;
        rows = new int[documents];
        Arrays.fill(rows, RowsByKey.MISSING);
    }

    /** Looks for the rows that were missing, if there are new ones. */
    void catchUp(LeafReader segment, RowsByKey known) throws IOException {
        if (vectorsSeen == known.size()) {
            return;
        }
        NumericDocValues keys = DocValues.getNumeric(segment, field);
        for (int document = 0; document < rows.length; document++) {
            if (rows[document] == RowsByKey.MISSING && keys.advanceExact(document)) {
                rows[document] = known.get(keys.longValue());
                if (hasLists()) {
                    addToList(document);
                }
            }
        }
        vectorsSeen = known.size();
    }

    int rowOf(int document) {
        return rows[document];
    }

    /** Returns the documents that name one of some rows. Equal texts share a row. */
    int[] documentsOf(int[] wanted) {
        if (!hasLists()) {
            nextInList = new int[rows.length];
            for (int document = 0; document < rows.length; document++) {
                addToList(document);
            }
        }
        IntStream.Builder documents = IntStream.builder();
        for (int row : wanted) {
            int list = row / ROWS_PER_LIST;
            int first = list < firstInList.length ? firstInList[list] : 0;
            for (int document = first - 1; document >= 0; document = nextInList[document] - 1) {
                if (rows[document] == row) {
                    documents.add(document);
                }
            }
        }
        return documents.build().toArray();
    }

    private boolean hasLists() {
        return nextInList.length > 0;
    }

    private void addToList(int document) {
        if (rows[document] != RowsByKey.MISSING) {
            int list = rows[document] / ROWS_PER_LIST;
            firstInList = ArrayUtil.grow(firstInList, list + 1);
            nextInList[document] = firstInList[list];
            firstInList[list] = document + 1;
        }
    }
}
