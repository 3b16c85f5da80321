package dev.gearloop.memory.entry;

import java.time.Instant;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The record of one erasure, from which every machine can repeat it. It holds no text, and never changes.
 *
 * @param entries the ids of the erased entries
 * @param subjects the ids of those that the user meant, as opposed to those that only repeated them
 * @param blocks digests of what else was erased from files, such as a bullet that had been deleted earlier
 * @param workspace a digest of the one workspace that it is limited to, if it is
 * @param until set if it took all that the workspace held at this time
 * @param keepLocal whether each machine first copies what it has of that workspace to its local store
 */
public record ErasureMark(
        List<String> entries,
        List<String> subjects,
        List<String> blocks,
        @Nullable String workspace,
        @Nullable Instant until,
        boolean keepLocal) {
    public ErasureMark {
        entries = List.copyOf(new TreeSet<>(entries));
        subjects = List.copyOf(new TreeSet<>(subjects));
        blocks = List.copyOf(new TreeSet<>(blocks));
    }

    /** Returns a mark for what was found later to belong to another erasure. */
    public static ErasureMark of(List<String> entries, List<String> blocks) {
        return new ErasureMark(
                entries, List.of(), blocks, /* workspace= */ null, /* until= */ null, /* keepLocal= */ false);
    }

    public static String digestOf(Partition partition) {
        return Ids.derived(partition.key());
    }

    /** Returns what stands in {@link #blocks} for a whole file of another plugin. */
    public static String digestOfFile(String path) {
        return Ids.derived("file", path);
    }

    /** Returns the same name on every machine. */
    public String name() {
        return Ids.derived(
                entries.toString(),
                subjects.toString(),
                blocks.toString(),
                String.valueOf(workspace),
                until + " " + keepLocal);
    }

    public boolean reaches(Partition partition) {
        return workspace == null || workspace.equals(digestOf(partition));
    }
}
