package dev.gearloop.memory.sync.history;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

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

    /** Returns the short ids of the commits whose message holds some text. */
    public static List<String> commitsSaying(Repository repository, Predicate<String> text) throws IOException {
        List<String> commits = new ArrayList<>();
        try (RevWalk walk = new RevWalk(repository)) {
            for (Ref reference : repository.getRefDatabase().getRefs()) {
                if (reference.getObjectId() != null
                        && walk.peel(walk.parseAny(reference.getObjectId())) instanceof RevCommit commit) {
                    walk.markStart(commit);
                }
            }
            for (RevCommit commit = walk.next(); commit != null; commit = walk.next()) {
                if (text.test(commit.getFullMessage())) {
                    commits.add(commit.abbreviate(7).name());
                }
            }
        }
        return commits;
    }
}
