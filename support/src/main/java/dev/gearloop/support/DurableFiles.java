package dev.gearloop.support;

import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Creates folders and files that only the user can read. */
public final class DurableFiles {
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    private DurableFiles() {}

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

    /** Replaces a file so that a crash leaves the old content or the new. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path draft = Files.createTempFile(createParent(file), ".draft-", ".tmp");
        try {
            write(draft, content, false);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Appends, and returns once the bytes are on disk. */
    public static void append(Path file, byte[] content) throws IOException {
        createParent(file);
        write(file, content, true);
    }

    // A stream, because an interrupt would close a channel in mid-write.
    private static void write(Path file, byte[] content, boolean append) throws IOException {
        try (FileOutputStream out = new FileOutputStream(file.toFile(), append)) {
            out.write(content);
            out.getFD().sync();
        }
    }
}
