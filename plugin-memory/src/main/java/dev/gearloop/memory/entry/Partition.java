package dev.gearloop.memory.entry;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Global memory or one workspace's.
 *
 * @param local whether it is kept outside the repository
 */
public record Partition(String key, boolean local) {
    public static final Partition GLOBAL = synced("global");
    public static final Pattern KEY = Pattern.compile("[a-z0-9][a-z0-9-]{0,79}");
    public static final String LOCAL = "local/";

    public static Partition synced(String key) {
        return new Partition(key, /* local= */ false);
    }

    public static Partition local(String key) {
        return new Partition(key, /* local= */ true);
    }

    /** Returns the two partitions that a workspace can have, since a rule can change. */
    public static List<Partition> allOf(String key) {
        return List.of(synced(key), local(key));
    }

    @JsonIgnore
    public boolean isGlobal() {
        return key.equals(GLOBAL.key);
    }

    public String folder() {
        return (local ? LOCAL : "") + (isGlobal() ? key : "workspaces/" + key);
    }
}
