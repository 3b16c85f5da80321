package dev.gearloop.memory.sync.history;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;

/** Reads every version of some files that a repository's history holds. */
public final class HistoryReader {
    /** Sees one version of a file. */
    public interface Visitor {
        void visit(String path, byte[] content) throws IOException;
    }

    private HistoryReader() {}

    public static void read(Repository repository, Set<ObjectId> tips, Predicate<String> paths, Visitor visitor)
            throws IOException {
        // A rewrite that changes nothing sees each version once.
        FileFilter reading = new FileFilter() {
            @Override
            public boolean concerns(String path) {
                return paths.test(path);
            }

            @Override
            public Optional<byte[]> apply(String path, byte[] content) throws IOException {
                visitor.visit(path, content);
                return Optional.of(content);
            }
        };
        new HistoryRewriter(repository, reading).rewriteAll(tips);
    }
}
