package dev.gearloop.memory.sync;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.settings.MemorySettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.lib.ObjectId;

/** The other end of a sync. It never prompts. A failure is a {@link ToolException} with the remedy. */
interface Remote {
    /** Returns a folder's remote, or one that is reached with the user's own git. */
    static Remote at(String url, Git git, MemorySettings settings, Map<String, String> environment) {
        RemoteAddress address = RemoteAddress.parse(url);
        Remote throughProgram = new NetworkRemote(git, address, new GitProgram(git, address, settings, environment));
        return address.isFolder() ? new FolderRemote(git, address, throughProgram) : throughProgram;
    }

    RemoteAddress address();

    /** Fetches the remote's branch, and returns its commit unless it has none yet. */
    Optional<ObjectId> fetch() throws IOException;

    /** Pushes to the branch that was last fetched. Returns false if another machine pushed first. */
    boolean push(ObjectId commit) throws IOException;

    /** Replaces the branch's history with another, but only if it still ends in {@code expected}. Returns false if not. */
    boolean replace(ObjectId expected, ObjectId commit) throws IOException;

    /** Removes the objects that a replacement has left behind, as far as that is possible from here. */
    void prune() throws IOException;

    /** Returns its other branches and tags, as the last fetch saw them. */
    Set<String> otherReferences();

    /** Chooses among a remote's branches: its default, else a usual name, else its only one. */
    static Optional<String> chooseBranch(Optional<String> itsDefault, Set<String> branches) {
        List<String> candidates = new ArrayList<>(itsDefault.stream().toList());
        candidates.addAll(List.of("refs/heads/main", "refs/heads/master"));
        if (branches.size() == 1) {
            candidates.addAll(branches);
        }
        return candidates.stream().filter(branches::contains).findFirst();
    }
}
