package dev.gearloop.memory.sync.history;

import java.io.IOException;
import java.util.Optional;

/** Changes files, the same way wherever and however often it is applied. */
public interface FileFilter {
    /** Returns whether a file may need a change, which spares reading the others. */
    boolean concerns(String path);

    /** Returns a file's content, changed or not, or nothing if the file goes. */
    Optional<byte[]> apply(String path, byte[] content) throws IOException;

    /** Returns a filter that leaves to another the files that this one is not concerned with. */
    default FileFilter or(FileFilter other) {
        FileFilter first = this;
        return new FileFilter() {
            @Override
            public boolean concerns(String path) {
                return first.concerns(path) || other.concerns(path);
            }

            @Override
            public Optional<byte[]> apply(String path, byte[] content) throws IOException {
                return (first.concerns(path) ? first : other).apply(path, content);
            }
        };
    }
}
