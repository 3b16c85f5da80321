package dev.gearloop.memory.sync;

import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.store.file.WorkspaceFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the files that Gearloop commits by itself from those that belong to the user alone. */
final class StorePaths {
    static final List<String> FOLDERS = List.of("global", "workspaces");

    private static final Pattern MANAGED = Pattern.compile("(?s)(global|workspaces)/(?!\\.|.*/\\.).*\\.(md|json)");

    private static final Pattern LIKE_A_MEMORY_FILE = Pattern.compile(
            "(?is)(global|workspaces/[^/]+)/(semantic|procedural|working)(-\\d+)?( \\d+| ?\\([^/]*\\)|[ ._-]+(sync-)?(conflict|copy)[^/]*)\\.md");

    private StorePaths() {}

    static boolean isManaged(String path) {
        return MANAGED.matcher(path).matches() && Git.isSafe(path);
    }

    static boolean holdsEntries(String path) {
        return EntryLocation.parse(path).isPresent() || path.endsWith("/" + WorkspaceFiles.FILE);
    }

    /** Returns whether it is a memory file under another name, as editors and file-sync programs leave them. */
    static boolean isStrayCopy(String path) {
        return LIKE_A_MEMORY_FILE.matcher(path).matches();
    }

    /** Returns where a file of Gearloop's own format lies, also if it is a stray copy or a workspace's own file. */
    static Optional<EntryLocation> locationOf(String path) {
        if (path.contains("/.") || !(holdsEntries(path) || isStrayCopy(path.replaceFirst("^" + Partition.LOCAL, "")))) {
            return Optional.empty();
        }
        // Such a file lies beside the facts.
        return EntryLocation.parse(path)
                .or(() -> EntryLocation.parse(path.replaceFirst("[^/]*$", "semantic.md"))
                        .map(facts -> new EntryLocation(path, facts.partition(), facts.layer())));
    }

    /** Lists the plain files in the store's folders, down to a depth. */
    static List<String> list(Path root, int depth) throws IOException {
        List<String> paths = new ArrayList<>();
        for (String top : FOLDERS) {
            if (Files.isDirectory(root.resolve(top), LinkOption.NOFOLLOW_LINKS)) {
                try (Stream<Path> files =
                        Files.find(root.resolve(top), depth, (file, attributes) -> attributes.isRegularFile())) {
                    files.forEach(
                            file -> paths.add(root.relativize(file).toString().replace(File.separatorChar, '/')));
                }
            }
        }
        return paths;
    }

    /** Lists every plain file of the store, those of local workspaces too. */
    static List<String> listAll(StoreFiles store) throws IOException {
        List<String> paths = list(store.root(), Integer.MAX_VALUE);
        for (String top : List.of(Partition.LOCAL, EarlierEntries.WITHHELD + "/")) {
            list(store.locate(top), Integer.MAX_VALUE).forEach(path -> paths.add(top + path));
        }
        return paths;
    }
}
