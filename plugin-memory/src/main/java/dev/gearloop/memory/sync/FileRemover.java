package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.sync.history.FileFilter;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes out whole files that other plugins wrote, and the lines that name them in the Markdown files beside them. */
record FileRemover(Predicate<String> unwanted) implements FileFilter {
    private static final Pattern FILE_NAME = Pattern.compile("[\\w.-]++(?<=\\.json|\\.md)");

    /** Returns the filter that some erasures come to. */
    static FileRemover of(List<ErasureMark> marks) {
        Set<String> digests =
                marks.stream().flatMap(mark -> mark.blocks().stream()).collect(toSet());
        return new FileRemover(path -> digests.contains(ErasureMark.digestOfFile(path)));
    }

    @Override
    public boolean concerns(String path) {
        return StorePaths.isManaged(path)
                && StorePaths.locationOf(path).isEmpty()
                && (path.endsWith(".md") || unwanted.test(path));
    }

    @Override
    public Optional<byte[]> apply(String path, byte[] content) {
        if (unwanted.test(path)) {
            return Optional.empty();
        }
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        // Latin-1 keeps every byte as it is.
        String kept = Stream.of(new String(content, ISO_8859_1).split("(?<=\n)"))
                .filter(line ->
                        FILE_NAME.matcher(line).results().noneMatch(name -> unwanted.test(folder + name.group())))
                .collect(joining());
        return Optional.of(kept.getBytes(ISO_8859_1));
    }

    /** Filters the store's files in place. The caller holds the store's lock. */
    void applyTo(StoreFiles store) throws IOException {
        for (String path : StorePaths.list(store.root(), Integer.MAX_VALUE)) {
            if (concerns(path)) {
                byte[] content = DurableFiles.read(store.resolve(path));
                Optional<byte[]> filtered = apply(path, content);
                if (filtered.isEmpty()) {
                    Files.delete(store.resolve(path));
                } else if (!Arrays.equals(filtered.get(), content)) {
                    DurableFiles.replaceUnderLock(store.resolve(path), filtered.get());
                }
            }
        }
    }
}
