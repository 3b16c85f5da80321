package dev.gearloop.support;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** What tells, without reading a file, that it changed. Memory's index stores {@link #format}, so that must not change. */
public record FileStamp(long size, long modifiedNanos, int identity) {
    public static final FileStamp MISSING = new FileStamp(0, 0, 0);

    private static final boolean UNIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    public static FileStamp of(BasicFileAttributes attributes) {
        return new FileStamp(
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                Objects.hashCode(attributes.fileKey()));
    }

    /** Returns the stamp of a file, or of a link itself. */
    public static FileStamp of(Path file) throws IOException {
        try {
            return of(Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
        } catch (NoSuchFileException e) {
            return MISSING;
        }
    }

    /**
     * Returns a stamp that follows links, and that also changes when a copy restores the size and modification time. All
     * files that cannot be looked at share one.
     */
    public static FileStamp withChangeTime(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            FileStamp plain = of(attributes);
            Object changedAt = UNIX ? Files.getAttribute(file, "unix:ctime") : attributes.creationTime();
            return new FileStamp(plain.size, plain.modifiedNanos, Objects.hash(plain.identity, changedAt));
        } catch (IOException missing) {
            return MISSING;
        }
    }

    public static FileStamp parse(String text) {
        String[] parts = text.split(" ");
        return new FileStamp(Long.parseLong(parts[0]), Long.parseLong(parts[1]), Integer.parseInt(parts[2]));
    }

    public String format() {
        return size + " " + modifiedNanos + " " + identity;
    }

    public Instant modifiedAt() {
        return Instant.EPOCH.plusNanos(modifiedNanos);
    }
}
