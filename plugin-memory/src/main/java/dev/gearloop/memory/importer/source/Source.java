package dev.gearloop.memory.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.entry.SourceNames;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** A file to import, on disk or in an archive. It can be read more than once. */
public final class Source {
    static final char UNDECODED = '\uFFFD';
    static final String NOT_UTF_8 = "it is not UTF-8 text; save the file as UTF-8";

    private final String name;
    private final Path path;
    private final Instant changedAt;
    private final IoSupplier<InputStream> content;
    private @Nullable List<JsonRecord> start;

    Source(String name, Path path, Instant changedAt, IoSupplier<InputStream> content) {
        this.name = name;
        this.path = path;
        this.changedAt = changedAt;
        this.content = content;
    }

    public static Source of(Path file, String name) throws IOException {
        return new Source(name, file, Files.getLastModifiedTime(file).toInstant(), () -> Files.newInputStream(file));
    }

    /** Returns its path from the imported folder, with forward slashes. */
    public String name() {
        return name;
    }

    public String fileName() {
        return SourceNames.fileName(name);
    }

    /** Returns the file on disk, which may be the archive around it. */
    public Path path() {
        return path;
    }

    public Path folder() {
        return requireNonNull(path.getParent());
    }

    public Instant changedAt() {
        return changedAt;
    }

    /** Returns whether its first bytes spell some ASCII text. */
    public boolean startsWith(String signature) throws IOException {
        try (InputStream in = content.get()) {
            return new String(in.readNBytes(signature.length()), UTF_8).equals(signature);
        }
    }

    /** Returns its first JSON record that is not empty, by which most formats are told. */
    public Optional<JsonRecord> firstRecord() throws IOException {
        if (start == null) {
            start = JsonRecords.first(this, record -> !record.isEmpty()).stream()
                    .toList();
        }
        return start.stream().findFirst();
    }

    /** Opens it as UTF-8, or as what its byte-order mark says. */
    Reader reader() throws IOException {
        return XmlStreamReader.builder()
                .setInputStream(content.get())
                .setCharset(UTF_8)
                .setLenient(true)
                .get();
    }

    /** Returns all of a note. It throws {@link IllegalArgumentException} if that is too large, or no text. */
    public String text() throws IOException {
        if (Files.size(path) > LineReader.MAX_LENGTH) {
            throw new IllegalArgumentException("it is larger than the limit of 8 MB for notes");
        }
        try (Reader in = reader()) {
            String text = IOUtils.toString(in);
            // A note may hold the mark of a bad byte as text, pasted from elsewhere.
            boolean isMisread = text.indexOf(UNDECODED) >= 0 && !isUtf8(Files.readAllBytes(path));
            if (isMisread || text.indexOf('\0') >= 0) {
                throw new IllegalArgumentException(NOT_UTF_8);
            }
            return text;
        }
    }

    private static boolean isUtf8(byte[] bytes) {
        return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
    }
}
