package dev.gearloop.memory.workspace;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.retrieval.EntryFilter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * What one session may read and write. Every tool and hook goes through it.
 *
 * @param keys the workspace and those that are linked to it
 * @param harness the name of the session's program, or empty
 */
public record Access(
        Partition workspace,
        String name,
        Set<String> keys,
        Optional<String> offBecause,
        Provenance provenance,
        String harness) {
    static final String OFF_BY_RULE = "Memory is off in this workspace, by a rule in memory.workspaceRules";
    static final String OFF_BY_HOST =
            "Memory is off, because the settings cannot be understood or the harness lets nothing of this session be kept. gearloop doctor names any fault in the settings";

    Access inHarness(String harnessName) {
        return new Access(workspace, name, keys, offBecause, provenance, harnessName);
    }

    public boolean off() {
        return offBecause.isPresent();
    }

    /** Returns whether the user has turned memory off here, as opposed to a fault that may pass. */
    public boolean isOffByRule() {
        return offBecause.equals(Optional.of(OFF_BY_RULE));
    }

    public boolean confined() {
        return provenance.isConfined();
    }

    public boolean subagent() {
        return provenance.isSubagent();
    }

    public void requireOn() {
        if (offBecause.isPresent()) {
            throw new ToolException("memory_off", offBecause.get());
        }
    }

    public void requireWriter() {
        requireOn();
        requireMainSession();
    }

    public void requireMainSession() {
        if (subagent()) {
            throw new ToolException(
                    "denied", "A subagent may read memory but not change it; report to the main session instead");
        }
    }

    /** Refuses a confined session what concerns the whole store, or files outside it. */
    public void requireUnconfined() {
        if (confined()) {
            throw new ToolException("denied", "This session is confined to its own workspace");
        }
    }

    public boolean mayWriteGlobal() {
        return !confined() && !workspace.local();
    }

    /** Returns where a fact goes unless the caller says. A desktop client starts in the home folder or at the root, which no project sees. */
    public Partition usualPartition() {
        Path directory = ProjectIdentity.real(provenance.workingDirectory());
        boolean inNoProject = provenance.workspaceKey().isEmpty()
                && (directory.getParent() == null
                        || directory.equals(ProjectIdentity.real(Path.of(System.getProperty("user.home")))));
        return inNoProject && mayWriteGlobal() ? Partition.GLOBAL : workspace;
    }

    public Partition partitionToWrite(WriteScope scope) {
        requireWriter();
        if (scope == WriteScope.WORKSPACE) {
            return workspace;
        }
        requireUnconfined();
        if (workspace.local()) {
            throw new ToolException("denied", "This workspace is local, so nothing from it may enter global memory");
        }
        return Partition.GLOBAL;
    }

    /** Returns whether the session may read a partition when it asks for it. Local workspaces are read only from within. */
    public boolean reaches(Partition partition) {
        return keys.contains(partition.key()) || (!confined() && !partition.local());
    }

    /** Selects what a session sees when it names no scope: its own workspace and global memory. */
    public EntryFilter defaultScope() {
        return confined() ? filter(Scope.WORKSPACE) : filter(Scope.WORKSPACE).or(filter(Scope.GLOBAL));
    }

    /** Selects as much of a scope as the session may read. */
    public EntryFilter filter(Scope scope) {
        requireOn();
        EntryFilter own = EntryFilter.partitions(keys);
        return switch (scope) {
            case WORKSPACE -> own;
            case GLOBAL -> confined() ? EntryFilter.nothing() : EntryFilter.partition(Partition.GLOBAL);
            case ALL -> confined() ? own : own.or(EntryFilter.everything().except(EntryFilter.Flag.LOCAL));
        };
    }
}
