package dev.gearloop.memory.sync;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.sync.history.FileFilter;
import dev.gearloop.support.DurableFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;

/** Takes some blocks out of memory files, and leaves the rest as it was typed. A file that is left empty goes. */
record BlockFilter(Choice unwanted) implements FileFilter {
    /** Chooses the blocks to take out. */
    interface Choice {
        boolean test(EntryLocation location, MemoryFile file, Block block) throws IOException;
    }

    /** Returns the filter that some erasures come to. */
    static BlockFilter of(List<ErasureMark> marks) {
        Set<String> ids =
                marks.stream().flatMap(mark -> mark.entries().stream()).collect(toSet());
        Set<String> digests =
                marks.stream().flatMap(mark -> mark.blocks().stream()).collect(toSet());
        return new BlockFilter((location, file, block) -> block.ids().stream().anyMatch(ids::contains)
                || (!digests.isEmpty() && digests.contains(file.digestOf(block))));
    }

    @Override
    public boolean concerns(String path) {
        return StorePaths.locationOf(path).isPresent();
    }

    @Override
    public Optional<byte[]> apply(String path, byte[] content) throws IOException {
        MemoryFile file = MemoryFile.parse(content, path, Instant.EPOCH);
        List<Block> kept = kept(path, file);
        if (kept.size() == file.blocks().size() || file.refusal().isPresent()) {
            return Optional.of(content);
        }
        // Again, since a bullet without a comment gets its id from those before it.
        return kept.stream().allMatch(Block::isTitle) ? Optional.empty() : apply(path, file.renderOnly(kept));
    }

    /** Filters a file of the store in place, and returns whether that changed it. The caller holds the store's lock. */
    boolean applyTo(StoreFiles store, String path) throws IOException {
        MemoryFile present = store.read(path);
        if (kept(path, present).size() == present.blocks().size()) {
            return false;
        }
        Path file = store.resolve(path);
        if (present.refusal().isPresent()) {
            throw new IOException("Nothing can be removed from " + file + ", because "
                    + present.refusal().get());
        }
        Optional<byte[]> filtered = apply(path, DurableFiles.read(file));
        if (filtered.isPresent()) {
            DurableFiles.replaceUnderLock(file, filtered.get());
            return true;
        }
        Files.delete(file);
        // A folder's name can give a customer away.
        for (Path folder = Path.of(path).getParent();
                folder != null && folder.getNameCount() > 1;
                folder = folder.getParent()) {
            Path onDisk = store.locate(folder.toString().replace(File.separatorChar, '/'));
            if (PathUtils.isEmptyDirectory(onDisk)) {
                Files.delete(onDisk);
            }
        }
        return true;
    }

    private List<Block> kept(String path, MemoryFile file) throws IOException {
        EntryLocation location = StorePaths.locationOf(path).orElseThrow();
        List<Block> kept = new ArrayList<>();
        for (Block block : file.blocks()) {
            if (!unwanted.test(location, file, block)) {
                kept.add(block);
            }
        }
        return kept;
    }
}
