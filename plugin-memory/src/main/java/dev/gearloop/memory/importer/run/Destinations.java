package dev.gearloop.memory.importer.run;

import dev.gearloop.api.Provenance;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Decides in which workspace something that is imported belongs. */
public final class Destinations {
    /** The reason to give for what is left out. */
    public static final String OFF = "memory is off in its folder";

    /** A partition to write to, with the name under which it is created. */
    public record Target(Partition partition, String workspaceName) {}

    private final Map<Path, Access> folders = new HashMap<>();
    private final Workspaces workspaces;
    private final Access caller;
    private final Partition wanted;

    public Destinations(Workspaces workspaces, Access caller, Partition wanted) {
        this.workspaces = workspaces;
        this.caller = caller;
        this.wanted = wanted;
    }

    /** Returns the partition that the caller asked for. */
    public Partition wanted() {
        return wanted;
    }

    /**
     * Returns the workspace of a recorded folder, or else the caller's. A file that lies in a local or off workspace falls
     * under that rule, wherever the import is called from.
     */
    public Access owner(Optional<Path> recordedFolder, Path sourceFolder) throws IOException {
        Path folder = recordedFolder.orElse(sourceFolder);
        Access there = folders.get(folder);
        if (there == null) {
            there = workspaces.ofEarlier(Provenance.of(folder));
            folders.put(folder, there);
        }
        return recordedFolder.isPresent() || there.off() || there.workspace().local() ? there : caller;
    }

    public Target target(Access owner) {
        return new Target(
                wanted.isGlobal() && owner.mayWriteGlobal() ? Partition.GLOBAL : owner.workspace(), owner.name());
    }

    /** Returns the caller's folder for a session that records none, unless a rule might be meant for that session. */
    public Path assumeFolder(Predicate<Path> isItsFolder) {
        Path directory = caller.provenance().workingDirectory();
        if (workspaces.hasRules() && !isItsFolder.test(directory)) {
            throw new IllegalArgumentException(
                    "nothing says which folder it belongs to, and a workspace rule may cover that; import it from that folder");
        }
        return directory;
    }
}
