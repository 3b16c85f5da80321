package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Ids;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.VersionedJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import tools.jackson.core.JacksonException;

/**
 * One model's vectors on disk. Row n of two files is one vector, and the files only grow:
 *
 * <ul>
 *   <li>{@code GENERATION.signs} has the text's key and the vector's signs, as little-endian longs. Searches scan it.
 *   <li>{@code GENERATION.values} has a byte for each dimension, and a checksum of the row in both files.
 *   <li>{@code header.json} names the generation. To remove rows, a new generation is written.
 * </ul>
 *
 * A row counts once it is whole in both files. Writers hold the lock of the folder above; readers need none.
 */
record VectorFolder(Path path) {
    /** @param centre see {@link Vector#centreOf} */
    record Header(String generation, List<Float> centre) {
        Header {
            if (!generation.matches("\\w+") || centre.isEmpty()) {
                throw new IllegalArgumentException("not a header of vectors");
            }
        }

        int dimensions() {
            return centre.size();
        }

        String signsFile() {
            return generation + ".signs";
        }

        String valuesFile() {
            return generation + ".values";
        }

        int signsRowBytes() {
            return (1 + Vector.signWords(dimensions())) * Long.BYTES;
        }

        int valuesRowBytes() {
            return dimensions() + Integer.BYTES;
        }

        Header nextGeneration() {
            return new Header(Ids.random(), centre);
        }
    }

    record Row(long key, Vector vector) {
        byte[] signsRow() {
            long[] signs = vector.signs();
            ByteBuffer row =
                    ByteBuffer.allocate((1 + signs.length) * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            row.asLongBuffer().put(key).put(signs);
            return row.array();
        }
    }

    private static final String HEADER = "header.json";

    static int checksum(byte[] signsRow, byte[] values) {
        CRC32C checksum = new CRC32C();
        checksum.update(signsRow);
        checksum.update(values);
        return (int) checksum.getValue();
    }

    FileStamp headerStamp() throws IOException {
        return FileStamp.of(path.resolve(HEADER));
    }

    /** Returns nothing if it is missing or damaged. The vectors are then made again. */
    Optional<Header> header() throws IOException {
        try {
            return Optional.of(VersionedJson.read(path.resolve(HEADER), Header.class));
        } catch (NoSuchFileException | FileNotFoundException | JacksonException unusable) {
            return Optional.empty();
        }
    }

    int rowCount(Header header) {
        return (int) Math.min(
                path.resolve(header.signsFile()).toFile().length() / header.signsRowBytes(),
                path.resolve(header.valuesFile()).toFile().length() / header.valuesRowBytes());
    }

    /** Writes over whatever a killed process left of a row. */
    void append(Header header, List<Row> rows) throws IOException {
        ByteBuffer signs = ByteBuffer.allocate(rows.size() * header.signsRowBytes());
        ByteBuffer values =
                ByteBuffer.allocate(rows.size() * header.valuesRowBytes()).order(ByteOrder.LITTLE_ENDIAN);
        for (Row row : rows) {
            byte[] signsRow = row.signsRow();
            signs.put(signsRow);
            values.put(row.vector().values())
                    .putInt(checksum(signsRow, row.vector().values()));
        }
        long count = rowCount(header);
        write(header.valuesFile(), count * header.valuesRowBytes(), values.array());
        write(header.signsFile(), count * header.signsRowBytes(), signs.array());
    }

    /** Needs no lock: a writer checks the header before each batch, and the next generation deletes the files. */
    void abandon() throws IOException {
        // Search must work in a read-only home.
        if (Files.isWritable(path)) {
            Files.deleteIfExists(path.resolve(HEADER));
        }
    }

    /** Makes a generation the present one, and deletes the others. */
    void switchTo(Header header) throws IOException {
        DurableFiles.replaceUnderLock(path.resolve(HEADER), VersionedJson.encode(header));
        Set<String> kept = Set.of(HEADER, header.signsFile(), header.valuesFile());
        try (Stream<Path> files = Files.list(path)) {
            for (Path file : files.filter(
                            file -> !kept.contains(file.getFileName().toString()))
                    .toList()) {
                Files.delete(file);
            }
        }
    }

    private void write(String name, long position, byte[] bytes) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(
                DurableFiles.createFolder(path).resolve(name).toFile(), "rw")) {
            file.seek(position);
            file.write(bytes);
        }
    }
}
