package dev.gearloop.memory.store;

import dev.gearloop.memory.entry.Partition;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The part of an {@link EntryStore} that keeps each workspace's name and links. */
public interface WorkspaceStore {
    boolean exists(Partition partition) throws IOException;

    /** Records a workspace under a name, unless it exists. */
    void createIfMissing(Partition partition, String name) throws IOException;

    /** Returns a workspace's name, or its key if it has none. */
    String name(Partition partition) throws IOException;

    /** Returns the key itself, and those that it is linked to, directly or not. */
    default Set<String> linkedKeys(String key) throws IOException {
        Set<String> group = new TreeSet<>(Set.of(key));
        for (Deque<String> open = new ArrayDeque<>(group); !open.isEmpty(); ) {
            for (Partition partition : Partition.allOf(open.pop())) {
                links(partition).stream().filter(group::add).forEach(open::add);
            }
        }
        return group;
    }

    /** Returns the keys that a workspace is linked to directly. */
    List<String> links(Partition partition) throws IOException;

    /** Lets {@code from} read {@code to}. It does nothing if that would put a local workspace's key into a synced one. */
    void link(Partition from, Partition to) throws IOException;

    /** Removes the links from a workspace to some others. */
    void unlink(Partition from, Predicate<String> keys) throws IOException;
}
