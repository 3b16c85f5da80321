package dev.gearloop.memory.importer.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;

/** A zip file, as ChatGPT and Claude.ai send their exports. Nothing is unpacked to disk. */
public final class ZipArchive implements Closeable {
    private static final long MAX_UNPACKED_BYTES = 2_000_000_000L;

    private final Source archive;
    private final ZipFile zip;

    public ZipArchive(Source archive) throws IOException {
        this.archive = archive;
        try {
            zip = new ZipFile(archive.path().toFile());
        } catch (ZipException e) {
            throw new IllegalArgumentException("it is a damaged or incomplete zip file (" + e.getMessage() + ")", e);
        }
    }

    public static boolean isOne(Source source) throws IOException {
        return source.startsWith("PK\3\4") || source.startsWith("PK\5\6");
    }

    /** Returns its JSON files, by name. It throws {@link IllegalArgumentException} if they are past a limit. */
    public List<Source> jsonFiles() {
        List<? extends ZipEntry> entries = zip.stream()
                .filter(entry -> entry.getName().matches("(?is).*\\.jsonl?")
                        && !entry.getName().startsWith("__MACOSX/"))
                .sorted(Comparator.comparing(ZipEntry::getName))
                .toList();
        if (entries.size() > SourceFolder.MAX_FILES) {
            throw new IllegalArgumentException("it holds more than the limit of 50,000 files");
        }
        if (entries.stream().mapToDouble(ZipEntry::getSize).sum() > MAX_UNPACKED_BYTES) {
            throw new IllegalArgumentException(
                    "it unpacks to more than the limit of 2 GB; unpack it yourself, and import the folder");
        }
        return entries.stream()
                .map(entry -> new Source(
                        archive.name() + "/" + entry.getName(), archive.path(), archive.changedAt(), () -> open(entry)))
                .toList();
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    // The limit rests on the sizes that the archive states, and ZipFile does not hold it to them.
    private InputStream open(ZipEntry entry) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setMaxCount(entry.getSize() + 1)
                .setOnMaxCount((limit, count) -> {
                    throw new ZipException("it unpacks to more than the archive states");
                })
                .get();
    }
}
