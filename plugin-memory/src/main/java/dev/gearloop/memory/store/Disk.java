package dev.gearloop.memory.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Matcher;

/** Writes that are on disk when they return. They use streams, because an interrupt would close a channel. */
public final class Disk {
    private Disk() {}

    /** Puts the user's home folder for a leading {@code ~}. */
    public static String expandHome(String path) {
        return path.replaceFirst("^~(?=$|[/\\\\])", Matcher.quoteReplacement(System.getProperty("user.home")));
    }

    public static Path createParent(Path file) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (Files.isDirectory(folder)) {
            return folder;
        }
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectories(folder);
    }

    /** Replaces a file so that a crash leaves the old content or the new. The caller holds a lock that covers it. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path draft = createParent(file).resolve("." + file.getFileName() + ".draft");
        try {
            Files.deleteIfExists(draft);
            append(draft, content);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Appends all of the bytes or, on a full disk, none. */
    public static void append(Path file, byte[] content) throws IOException {
        createParent(file);
        try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
            long before = Files.size(file);
            try {
                out.write(content);
                out.getFD().sync();
            } catch (IOException e) {
                try (RandomAccessFile undo = new RandomAccessFile(file.toFile(), "rw")) {
                    undo.setLength(before);
                }
                throw new IOException("Cannot write " + file + ": " + e.getMessage(), e);
            }
        }
    }

    public static byte[] read(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return in.readAllBytes();
        }
    }

    /** Says in words what went wrong: the JDK's file exceptions often give only a path. */
    public static String explain(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof AccessDeniedException) {
            return cause.getMessage() + ": permission denied";
        }
        return cause instanceof NoSuchFileException
                ? cause.getMessage() + " does not exist"
                : requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
