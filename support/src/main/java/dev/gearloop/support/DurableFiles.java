package dev.gearloop.support;

import static java.util.Objects.requireNonNull;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Writes that are on disk when they return. A replacement goes to a draft beside the file, which is then renamed, so a
 * crash leaves the old content or the new. Everything uses streams, because an interrupt would close a channel.
 */
public final class DurableFiles {

    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    private static final int RENAME_ATTEMPTS = 20;
    private static final long RENAME_PAUSE_MILLIS = 25;

    /** Writes a file's content. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private enum Flush {
        YES,
        NO
    }

    private DurableFiles() {}

    /** Creates a folder and its missing parents, so that only the user can open them. */
    public static Path createFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return folder;
        }
        return POSIX
                ? Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectories(folder);
    }

    public static Path createParent(Path file) throws IOException {
        return createFolder(requireNonNull(file.toAbsolutePath().getParent()));
    }

    /** Replaces a file with one that only the user can read. It needs no lock: each call has its own draft. */
    public static void replace(Path file, byte[] content) throws IOException {
        writeThenRename(privateDraft(file), file, out -> out.write(content), Flush.YES, StandardCopyOption.ATOMIC_MOVE);
    }

    /**
     * Replaces a file while the caller holds a lock that covers it. The draft has a fixed name, so the next write removes
     * what a killed process left, and none pile up in a git repository.
     */
    public static void replaceUnderLock(Path file, byte[] content) throws IOException {
        writeThenRename(fixedDraft(file), file, out -> out.write(content), Flush.YES, StandardCopyOption.ATOMIC_MOVE);
    }

    /** As {@link #replaceUnderLock}, but without waiting for the disk. It is for copies that can be written again. */
    public static void replaceUnderLockWithoutFlush(Path file, byte[] content) throws IOException {
        writeThenRename(fixedDraft(file), file, out -> out.write(content), Flush.NO, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Creates a file whole or not at all, which only the user can read. It fails if the file exists. */
    public static void create(Path file, Content content) throws IOException {
        writeThenRename(privateDraft(file), file, content, Flush.YES);
    }

    /** Appends all of the bytes or, on a full disk, none. */
    public static void append(Path file, byte[] content) throws IOException {
        createParent(file);
        try (FileOutputStream out = new FileOutputStream(file.toFile(), /* append= */ true)) {
            long before = Files.size(file);
            try {
                write(stream -> stream.write(content), out, file, Flush.YES);
            } catch (IOException e) {
                try (RandomAccessFile undo = new RandomAccessFile(file.toFile(), "rw")) {
                    undo.setLength(before);
                }
                throw e;
            }
            if (before == 0) {
                flushFolderOf(file);
            }
        }
    }

    public static byte[] read(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return in.readAllBytes();
        }
    }

    private static Path privateDraft(Path file) throws IOException {
        return Files.createTempFile(createParent(file), ".draft-", ".tmp");
    }

    private static Path fixedDraft(Path file) throws IOException {
        Path draft = createParent(file).resolve("." + file.getFileName() + ".draft");
        // A link in its place would lead the write elsewhere.
        Files.deleteIfExists(draft);
        return draft;
    }

    private static void writeThenRename(Path draft, Path file, Content content, Flush flush, CopyOption... options)
            throws IOException {
        try {
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                write(content, out, file, flush);
            }
            rename(draft, file, options);
            if (flush == Flush.YES) {
                flushFolderOf(file);
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    // On Windows a rename is refused for as long as another program reads the file.
    private static void rename(Path draft, Path file, CopyOption... options) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                Files.move(draft, file, options);
                return;
            } catch (AccessDeniedException inUse) {
                if (attempt == RENAME_ATTEMPTS) {
                    throw inUse;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RENAME_PAUSE_MILLIS));
            }
        }
    }

    /** A new name is part of its folder, and a power cut loses it unless that is flushed too. Windows has no way to do so. */
    private static void flushFolderOf(Path file) {
        if (!POSIX) {
            return;
        }
        // An asynchronous channel, because an interrupt does not close one.
        try (AsynchronousFileChannel folder = AsynchronousFileChannel.open(
                requireNonNull(file.toAbsolutePath().getParent()),
                Set.of(StandardOpenOption.READ),
                ForkJoinPool.commonPool())) {
            folder.force(/* metaData= */ true);
        } catch (IOException unsupported) {
            // Some network file systems refuse it. The file itself is in place and flushed.
        }
    }

    private static void write(Content content, FileOutputStream out, Path file, Flush flush) throws IOException {
        try {
            content.writeTo(out);
            if (flush == Flush.YES) {
                out.getFD().sync();
            }
        } catch (IOException e) {
            throw new IOException("Cannot write " + file + ": " + Failures.explain(e), e);
        }
    }
}
