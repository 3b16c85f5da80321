package dev.gearloop.support;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** What tells, without reading a file, that it changed. */
public record FileStamp(Map<String, Object> attributes) {
    // The change time moves even when a copy restores the modification time.
    private static final String ATTRIBUTES =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix")
                    ? "unix:size,lastModifiedTime,ctime,ino"
                    : "size,lastModifiedTime,creationTime";

    /** Returns the stamp; all files that cannot be looked at share one. */
    public static FileStamp of(Path file) {
        try {
            return new FileStamp(Files.readAttributes(file, ATTRIBUTES));
        } catch (IOException missing) {
            return new FileStamp(Map.of());
        }
    }
}
