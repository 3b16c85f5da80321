package dev.gearloop.memory.index;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.entry.Entry;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.jspecify.annotations.Nullable;

/** Reads one generation of a {@link VectorFolder}, whose files it maps into memory. Not thread-safe. */
final class VectorReader implements Closeable {
    // Few enough to stay in the processor's cache.
    private static final int ROWS_AT_A_TIME = 512;

    private record Mapped(IndexInput signs, IndexInput values) {}

    private final VectorFolder folder;
    private final VectorFolder.Header header;
    private final RowsByKey rows = new RowsByKey();
    private final int rowLongs;
    private final long[] buffer;
    private final SignColumns columns = new SignColumns();
    private final SignScanner scanner = new SignScanner(columns);
    private @Nullable Mapped mapped;

    VectorReader(VectorFolder folder, VectorFolder.Header header) {
        this.folder = folder;
        this.header = header;
        rowLongs = header.signsRowBytes() / Long.BYTES;
        buffer = new long[ROWS_AT_A_TIME * rowLongs];
    }

    VectorFolder.Header header() {
        return header;
    }

    RowsByKey rows() {
        return rows;
    }

    /** Takes in the rows that were added. Returns false if rows were lost, so that this reader is of no more use. */
    boolean catchUp() throws IOException {
        int count = folder.rowCount(header);
        if (count > rows.size()) {
            close();
            try (Directory directory = new MMapDirectory(folder.path(), NoLockFactory.INSTANCE)) {
                mapped = new Mapped(
                        directory.openInput(header.signsFile(), IOContext.DEFAULT),
                        directory.openInput(header.valuesFile(), IOContext.DEFAULT));
            } catch (NoSuchFileException replaced) {
                return false;
            }
            rows.reserve(count);
            while (rows.size() < count) {
                int read = readSigns(rows.size(), count);
                for (int row = 0; row < read; row++) {
                    rows.add(buffer[row * rowLongs]);
                    columns.add(buffer, row * rowLongs + 1, rowLongs - 1);
                }
            }
        }
        return count == rows.size();
    }

    /** See {@link SignScanner#scan}. */
    SignScanner.Scan scan(Vector query, int wanted) {
        return scanner.scan(query, wanted);
    }

    Optional<Vector> vectorOf(Entry entry) throws IOException {
        return vectorOf(Fields.vectorKey(entry));
    }

    Optional<Vector> vectorOf(long key) throws IOException {
        return vector(rows.get(key));
    }

    /** Returns nothing for a missing or damaged row. */
    Optional<Vector> vector(int row) throws IOException {
        if (row == RowsByKey.MISSING || mapped == null) {
            return Optional.empty();
        }
        byte[] signsRow = new byte[header.signsRowBytes()];
        mapped.signs().seek((long) row * signsRow.length);
        mapped.signs().readBytes(signsRow, 0, signsRow.length);
        byte[] values = new byte[header.dimensions()];
        mapped.values().seek((long) row * header.valuesRowBytes());
        mapped.values().readBytes(values, 0, values.length);
        return mapped.values().readInt() == VectorFolder.checksum(signsRow, values)
                ? Optional.of(new Vector(values))
                : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        Mapped old = mapped;
        mapped = null;
        if (old != null) {
            org.apache.lucene.util.IOUtils.close(old.signs(), old.values());
        }
    }

    private int readSigns(int first, int end) throws IOException {
        int count = Math.min(ROWS_AT_A_TIME, end - first);
        IndexInput signs = requireNonNull(mapped).signs();
        signs.seek((long) first * header.signsRowBytes());
        signs.readLongs(buffer, 0, count * rowLongs);
        return count;
    }
}
