package dev.gearloop.memory.workspace;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.index.Fields;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/**
 * What one session may read and write. Every tool and hook goes through it.
 *
 * @param keys the workspace and those that are linked to it
 */
public record Access(
        Partition workspace, String name, Set<String> keys, boolean off, boolean confined, boolean subagent) {
    public void requireOn() {
        if (off) {
            throw new ToolException(
                    "memory_off", "Memory is off in this workspace, by a rule in memory.workspaceRules");
        }
    }

    public void requireWriter() {
        requireOn();
        if (subagent) {
            throw new ToolException(
                    "denied", "A subagent may read memory but not change it; report to the main session instead");
        }
    }

    /** Refuses a confined session what concerns the whole store, or files outside it. */
    public void requireUnconfined() {
        if (confined) {
            throw new ToolException("denied", "This session is confined to its own workspace");
        }
    }

    public boolean mayWriteGlobal() {
        return !confined && !workspace.local();
    }

    public Partition partitionToWrite(boolean global) {
        requireWriter();
        if (global) {
            requireUnconfined();
            if (workspace.local()) {
                throw new ToolException(
                        "denied", "This workspace is local, so nothing from it may enter global memory");
            }
        }
        return global ? Partition.GLOBAL : workspace;
    }

    /** Returns whether the session may read a place when it asks for it. Local workspaces are read only from within. */
    public boolean reaches(Partition partition) {
        return keys.contains(partition.key()) || (!confined && !partition.local());
    }

    /** Returns whether a place is in the default scope. */
    public boolean seesUnasked(Partition partition) {
        return keys.contains(partition.key()) || (!confined && partition.isGlobal());
    }

    /** Selects a scope. With none, that is this workspace and global memory. */
    public Query filter(@Nullable Scope scope) {
        requireOn();
        Query own = Fields.any(keys.stream().map(Fields.Tag.PLACE::is));
        Query global = Fields.Tag.PLACE.is(Partition.GLOBAL.key());
        if (scope == Scope.GLOBAL) {
            return confined ? new MatchNoDocsQuery() : global;
        }
        if (confined || scope == Scope.WORKSPACE) {
            return own;
        }
        return Fields.any(Stream.of(
                own, scope == null ? global : Fields.without(new MatchAllDocsQuery(), Fields.Mark.LOCAL.query())));
    }
}
