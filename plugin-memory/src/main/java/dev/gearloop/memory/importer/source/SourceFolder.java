package dev.gearloop.memory.importer.source;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.ToolException;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that an import of a path finds. Finding them reads none.
 *
 * @param root the folder from which they are named
 * @param isWhole false if the user named one file in it
 * @param passedOver the reason for each name that is not looked at
 */
public record SourceFolder(Path root, boolean isWhole, List<File> files, Map<String, String> passedOver) {
    static final int MAX_FILES = 50_000;
    private static final int MAX_DEPTH = 12;
    private static final Pattern TOOL_FOLDER = Pattern.compile(
            "(?is)\\..*|node_modules|__MACOSX|@eaDir|\\$RECYCLE\\.BIN|#recycle|_?trash|tool-(results|outputs)");

    /**
     * One of them.
     *
     * @param name its path from the root, with forward slashes
     * @param mount the folder below the root at which its file system is mounted
     */
    public record File(Path path, String name, Optional<Path> mount) {}

    /** Finds the files whose names are wanted. A file that the user names is always wanted. */
    public static SourceFolder of(Path path, Predicate<String> wanted) throws IOException {
        if (Files.isRegularFile(path)) {
            Path file = path.toRealPath();
            return new SourceFolder(
                    requireNonNull(file.getParent()),
                    /* isWhole= */ false,
                    List.of(new File(file, String.valueOf(path.getFileName()), Optional.empty())),
                    Map.of());
        }
        if (!Files.isDirectory(path)) {
            throw new ToolException(
                    "not_found", path + (Files.exists(path) ? " is not a file or a folder" : " does not exist"));
        }
        SourceFolder found =
                new SourceFolder(path.toRealPath(), /* isWhole= */ true, new ArrayList<>(), new TreeMap<>());
        found.addAllIn(found.root, Optional.empty(), wanted);
        return found;
    }

    private void addAllIn(Path folder, Optional<Path> mount, Predicate<String> wanted) throws IOException {
        List<Path> children;
        try (Stream<Path> listing = Files.list(folder)) {
            children = listing.sorted().toList();
        }
        for (Path child : children) {
            String name = root.relativize(child)
                    .toString()
                    .replace(root.getFileSystem().getSeparator(), "/");
            try {
                if (belongsToATool(child)) {
                    passedOver.put(name, "it is hidden, or belongs to a tool; name it to import it");
                } else {
                    add(new File(child, name, mount), wanted);
                }
            } catch (IOException e) {
                passedOver.put(name, Failures.explain(e));
            }
        }
    }

    private void add(File file, Predicate<String> wanted) throws IOException {
        Path path = file.path();
        BasicFileAttributes attributes =
                Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (attributes.isSymbolicLink()) {
            passedOver.put(file.name(), "it is a link; import what it points to");
        } else if (attributes.isDirectory() && root.relativize(path).getNameCount() >= MAX_DEPTH) {
            passedOver.put(file.name(), "it lies deeper than the limit of 12 folders");
        } else if (attributes.isDirectory()) {
            addAllIn(path, isMountPoint(path) ? Optional.of(path) : file.mount(), wanted);
        } else if (!attributes.isRegularFile() || !wanted.test(file.name())) {
            passedOver.put(file.name(), "files of its kind are not read in a folder");
        } else if (files.size() == MAX_FILES) {
            throw new ToolException("invalid_input", root + " holds more than the limit of 50,000 files");
        } else {
            files.add(file);
        }
    }

    private static boolean isMountPoint(Path folder) throws IOException {
        return folder.getFileSystem().supportedFileAttributeViews().contains("unix")
                && !Files.getAttribute(folder, "unix:dev").equals(Files.getAttribute(folder.getParent(), "unix:dev"));
    }

    // Logseq keeps old copies of every page beside its settings.
    private static boolean belongsToATool(Path path) {
        return TOOL_FOLDER.matcher(String.valueOf(path.getFileName())).matches()
                || (path.endsWith("logseq")
                        && Stream.of("config.edn", "bak", "version-files")
                                .anyMatch(name -> Files.exists(path.resolve(name))));
    }
}
