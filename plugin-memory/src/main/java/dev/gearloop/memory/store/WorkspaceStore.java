package dev.gearloop.memory.store;

import dev.gearloop.memory.entry.Partition;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;

/** The part of an {@link EntryStore} that keeps each workspace's name and links. */
public interface WorkspaceStore {
    boolean exists(Partition partition) throws IOException;

    /** Records a workspace under a name, unless it exists. */
    void createIfMissing(Partition partition, String name) throws IOException;

    /** Returns a workspace's name, or its key if it has none. */
    String name(Partition partition) throws IOException;

    /** Returns the key itself, and those that it is linked to, directly or not. */
    Set<String> linkedKeys(String key) throws IOException;

    /** Lets {@code from} read {@code to}. It does nothing if that would put a local workspace's key into a synced one. */
    void link(Partition from, Partition to) throws IOException;

    /** Removes the links from a workspace to some others. */
    void unlink(Partition from, Predicate<String> keys) throws IOException;
}
