package dev.gearloop.memory.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** What tells, without reading a file, that it changed. */
public record Stamp(long size, long modifiedNanos, int identity) {
    public static final Stamp MISSING = new Stamp(0, 0, 0);

    static Stamp of(BasicFileAttributes attributes) {
        return new Stamp(
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                Objects.hashCode(attributes.fileKey()));
    }

    public static Stamp of(Path file) throws IOException {
        try {
            return of(Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
        } catch (NoSuchFileException e) {
            return MISSING;
        }
    }

    public static Stamp parse(String text) {
        String[] parts = text.split(" ");
        return new Stamp(Long.parseLong(parts[0]), Long.parseLong(parts[1]), Integer.parseInt(parts[2]));
    }

    public String format() {
        return size + " " + modifiedNanos + " " + identity;
    }

    public Instant modifiedAt() {
        return Instant.EPOCH.plusNanos(modifiedNanos);
    }
}
