package dev.gearloop.memory.sync;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** What a commit holds at one path: a file, a link or a submodule. */
record TreeEntry(ObjectId id, FileMode mode) {
    boolean isFile() {
        return (mode.getBits() & FileMode.TYPE_MASK) == FileMode.TYPE_FILE;
    }

    /** Returns whether Gearloop reads and writes it on disk. Anything else only passes through its commits. */
    boolean isCheckedOutAt(String path) {
        return isFile() && Git.isSafe(path);
    }

    /** Returns a file with some content. If it replaces a file, it keeps that one's mode. */
    static TreeEntry file(ObjectId content, @Nullable TreeEntry replaced) {
        return new TreeEntry(content, replaced != null && replaced.isFile() ? replaced.mode : FileMode.REGULAR_FILE);
    }

    /** Returns the content of each plain file of a tree. */
    static Map<String, ObjectId> files(Map<String, TreeEntry> tree) {
        Map<String, ObjectId> files = new TreeMap<>();
        tree.forEach((path, entry) -> {
            if (entry.isCheckedOutAt(path)) {
                files.put(path, entry.id());
            }
        });
        return files;
    }

    /** Drops a link that stands where the store has a folder, since no tree can hold both. */
    static void removeLinksInPlaceOfFolders(NavigableMap<String, TreeEntry> tree) {
        tree.entrySet().removeIf(entry -> {
            String below = tree.ceilingKey(entry.getKey() + "/");
            return !entry.getValue().isFile() && below != null && below.startsWith(entry.getKey() + "/");
        });
    }
}
