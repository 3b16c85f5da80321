package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.Provenance;
import dev.gearloop.host.PathLocks;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;

/** Where plugins' files in the memory root came from. They are recorded by their paths within it, since it can be moved. */
record FileProvenances(Path home, Path memoryRoot) {
    record Saved(Map<String, Provenance> files) {}

    Map<Path, Provenance> read() throws IOException {
        Map<Path, Provenance> files = new HashMap<>();
        saved().forEach((path, provenance) -> files.put(memoryRoot.resolve(path), provenance));
        return files;
    }

    void add(Map<Path, Provenance> files) throws IOException {
        Map<String, Provenance> added = new HashMap<>();
        files.forEach((file, provenance) -> {
            if (!file.normalize().startsWith(memoryRoot)) {
                throw new IllegalArgumentException(file + " is not under the memory root " + memoryRoot);
            }
            added.put(memoryRoot.relativize(file).toString(), provenance);
        });
        if (!saved().entrySet().containsAll(added.entrySet())) {
            try (PathLock ignored = PathLocks.acquire(file())) {
                Map<String, Provenance> all = new TreeMap<>(saved());
                all.putAll(added);
                DurableFiles.replaceUnderLock(file(), VersionedJson.encode(new Saved(all)));
            }
        }
    }

    // Damage is not read as "nothing recorded", because that would let private files be synced.
    private Map<String, Provenance> saved() throws IOException {
        try {
            return Files.exists(file())
                    ? VersionedJson.read(file(), Saved.class).files()
                    : Map.of();
        } catch (JacksonException e) {
            throw new IOException(file() + " is damaged; delete it: " + Json.explain(e), e);
        }
    }

    private Path file() {
        return home.resolve("data/host/file-provenance.json");
    }
}
