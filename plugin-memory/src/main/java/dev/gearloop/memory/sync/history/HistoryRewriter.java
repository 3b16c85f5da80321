package dev.gearloop.memory.sync.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevObject;
import org.eclipse.jgit.revwalk.RevSort;
import org.eclipse.jgit.revwalk.RevTag;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.eclipse.jgit.treewalk.TreeWalk;

/**
 * Makes a copy of commits with their files filtered. It writes objects, and moves no reference.
 *
 * <p>A copy depends on nothing but the original and the filter: it keeps its author and its times. So machines that each
 * rewrite their own history end with the same commits, and can go on merging. A commit that needs no change keeps its id.
 */
public final class HistoryRewriter {
    private static final long LARGEST_FILE = 16L * 1024 * 1024;
    private static final Pattern TREE_OR_PARENT = Pattern.compile("(?md)^(tree|parent|object) (\\p{XDigit}{40})$");
    private static final Pattern SIGNATURE = Pattern.compile("(?d)\n(gpgsig|mergetag)\\S* .*(\n .*)*+");
    // Gearloop's own messages name a file, and that may name a customer.
    private static final Pattern OWN_MESSAGE = Pattern.compile("\n\nUpdate (workspaces|global)/\\S+\n");

    private record Node(String path, ObjectId id) {}

    private final Map<Node, Optional<ObjectId>> nodes = new HashMap<>();
    private final Map<ObjectId, ObjectId> commits = new HashMap<>();

    private final Repository repository;
    private final FileFilter filter;

    public HistoryRewriter(Repository repository, FileFilter filter) {
        this.repository = repository;
        this.filter = filter;
    }

    /** Returns the copy of a commit. One that is known to need no change spares reading its files and its past. */
    public ObjectId rewrite(ObjectId tip, Optional<ObjectId> clean) throws IOException {
        rewriteCommits(List.of(tip), clean);
        return commits.getOrDefault(tip, tip);
    }

    /** Returns the copy of each commit or tag that needs one. Ids of other objects, or of none, are passed over. */
    public Map<ObjectId, ObjectId> rewriteAll(Set<ObjectId> tips) throws IOException {
        rewriteCommits(tips, Optional.empty());
        Map<ObjectId, ObjectId> copies = new HashMap<>();
        try (RevWalk walk = new RevWalk(repository);
                ObjectInserter inserter = repository.newObjectInserter()) {
            for (ObjectId tip : tips) {
                if (repository.getObjectDatabase().has(tip)) {
                    copies.put(tip, copyOfTag(walk.parseAny(tip), walk, inserter));
                }
            }
        }
        copies.entrySet().removeIf(copy -> copy.getKey().equals(copy.getValue()));
        return copies;
    }

    private void rewriteCommits(Collection<ObjectId> tips, Optional<ObjectId> clean) throws IOException {
        try (RevWalk walk = new RevWalk(repository);
                ObjectInserter inserter = repository.newObjectInserter()) {
            walk.sort(RevSort.TOPO);
            walk.sort(RevSort.REVERSE, true);
            for (ObjectId tip : tips) {
                if (repository.getObjectDatabase().has(tip)
                        && walk.peel(walk.parseAny(tip)) instanceof RevCommit commit) {
                    walk.markStart(commit);
                }
            }
            if (clean.isPresent()) {
                walk.markUninteresting(walk.parseCommit(clean.get()));
                takeAsClean(walk.parseCommit(clean.get()).getTree());
            }
            for (RevCommit commit = walk.next(); commit != null; commit = walk.next()) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("Rewriting the history was stopped");
                }
                if (!commits.containsKey(commit)) {
                    commits.put(commit.copy(), copyOf(commit, inserter));
                }
            }
        }
    }

    private void takeAsClean(ObjectId tree) throws IOException {
        try (TreeWalk walk = new TreeWalk(repository)) {
            walk.addTree(tree);
            walk.setRecursive(true);
            while (walk.next()) {
                nodes.put(new Node(walk.getPathString(), walk.getObjectId(0)), Optional.of(walk.getObjectId(0)));
            }
        }
    }

    private ObjectId copyOf(RevCommit commit, ObjectInserter inserter) throws IOException {
        ObjectId tree = commit.getTree().copy();
        Optional<ObjectId> filtered = copyOfTree(new Node("", tree), inserter);
        ObjectId newTree = filtered.isPresent() ? filtered.get() : inserter.insert(new TreeFormatter());
        // Latin-1 keeps every byte as it is, whatever the commit's own encoding.
        String raw = new String(commit.getRawBuffer(), ISO_8859_1);
        int endOfHeaders = raw.contains("\n\n") ? raw.indexOf("\n\n") : raw.length();
        String headers =
                relink(raw.substring(0, endOfHeaders), id -> id.equals(tree) ? newTree : commits.getOrDefault(id, id));
        if (raw.startsWith(headers)) {
            return commit.copy();
        }
        String message = raw.substring(endOfHeaders);
        boolean namesAFile =
                !newTree.equals(tree) && OWN_MESSAGE.matcher(message).matches();
        String copy = SIGNATURE.matcher(headers).replaceAll("") + (namesAFile ? "\n\nUpdate 1 file\n" : message);
        return inserter.insert(Constants.OBJ_COMMIT, copy.getBytes(ISO_8859_1));
    }

    private ObjectId copyOfTag(RevObject object, RevWalk walk, ObjectInserter inserter) throws IOException {
        if (!(object instanceof RevTag tag)) {
            return commits.getOrDefault(object, object.copy());
        }
        ObjectId target = copyOfTag(walk.parseAny(tag.getObject()), walk, inserter);
        String raw = new String(repository.open(tag).getBytes(), ISO_8859_1);
        return inserter.insert(
                Constants.OBJ_TAG,
                relink(raw, id -> id.equals(tag.getObject()) ? target : id).getBytes(ISO_8859_1));
    }

    private static String relink(String headers, UnaryOperator<ObjectId> copies) {
        return TREE_OR_PARENT
                .matcher(headers)
                .replaceAll(line -> line.group(1) + " "
                        + copies.apply(ObjectId.fromString(line.group(2))).name());
    }

    /** Returns nothing for a folder that has lost all its files. */
    private Optional<ObjectId> copyOfTree(Node tree, ObjectInserter inserter) throws IOException {
        TreeFormatter copy = new TreeFormatter();
        boolean changed = false;
        boolean empty = true;
        CanonicalTreeParser entries = new CanonicalTreeParser();
        for (entries.reset(repository.open(tree.id()).getBytes()); !entries.eof(); entries.next()) {
            Node child = new Node(
                    tree.path() + (tree.path().isEmpty() ? "" : "/") + entries.getEntryPathString(),
                    entries.getEntryObjectId());
            Optional<ObjectId> filtered = copyOf(child, entries.getEntryFileMode(), inserter);
            changed |= !filtered.equals(Optional.of(child.id()));
            if (filtered.isPresent()) {
                copy.append(
                        entries.getEntryPathBuffer(),
                        0,
                        entries.getEntryPathLength(),
                        entries.getEntryFileMode(),
                        filtered.get());
                empty = false;
            }
        }
        if (!changed) {
            return Optional.of(tree.id());
        }
        return empty ? Optional.empty() : Optional.of(inserter.insert(copy));
    }

    private Optional<ObjectId> copyOf(Node node, FileMode mode, ObjectInserter inserter) throws IOException {
        if (!nodes.containsKey(node)) {
            Optional<ObjectId> copy = switch (mode.getBits() & FileMode.TYPE_MASK) {
                case FileMode.TYPE_TREE -> copyOfTree(node, inserter);
                case FileMode.TYPE_FILE -> copyOfFile(node, inserter);
                default -> Optional.of(node.id());
            };
            nodes.put(node, copy);
        }
        return requireNonNull(nodes.get(node));
    }

    private Optional<ObjectId> copyOfFile(Node file, ObjectInserter inserter) throws IOException {
        if (!filter.concerns(file.path())) {
            return Optional.of(file.id());
        }
        ObjectLoader blob = repository.open(file.id());
        if (blob.getSize() > LARGEST_FILE) {
            return Optional.of(file.id());
        }
        byte[] content = blob.getBytes();
        Optional<byte[]> filtered = filter.apply(file.path(), content);
        if (filtered.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                Arrays.equals(filtered.get(), content)
                        ? file.id()
                        : inserter.insert(Constants.OBJ_BLOB, filtered.get()));
    }
}
