package dev.gearloop.memory.status;

import dev.gearloop.memory.settings.MemorySettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What is set up for files, and has no effect because memory is in a database. */
public record DatabaseHealth(MemorySettings settings, Path memoryRoot) implements StoreHealth {
    @Override
    public List<String> problems() {
        return settings.remote() == null
                ? List.of()
                : List.of(
                        "memory.remote is not synced with, because memory is in the database; remove one of the two settings");
    }

    @Override
    public List<String> notices() {
        return Files.exists(memoryRoot.resolve(".git"))
                ? List.of(
                        "The entries in " + memoryRoot
                                + " are not used, because memory is in the database. To move them, run memory_export with everything=true and without the database, and then memory_import")
                : List.of();
    }
}
