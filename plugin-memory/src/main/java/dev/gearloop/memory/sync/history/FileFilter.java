package dev.gearloop.memory.sync.history;

import java.io.IOException;
import java.util.Optional;

/** Changes files, the same way wherever and however often it is applied. */
public interface FileFilter {
    /** Returns whether a file may need a change, which spares reading the others. */
    boolean concerns(String path);

    /** Returns a file's content, changed or not, or nothing if the file goes. */
    Optional<byte[]> apply(String path, byte[] content) throws IOException;
}
