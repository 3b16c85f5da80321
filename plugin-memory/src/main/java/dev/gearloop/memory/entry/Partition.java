package dev.gearloop.memory.entry;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.regex.Pattern;

/**
 * Global memory or one workspace's.
 *
 * @param local whether it is kept outside the repository
 */
public record Partition(String key, boolean local) {
    public static final Partition GLOBAL = new Partition("global", false);
    public static final Pattern KEY = Pattern.compile("[a-z0-9][a-z0-9-]{0,79}");
    public static final String LOCAL = "local/";

    @JsonIgnore
    public boolean isGlobal() {
        return key.equals(GLOBAL.key);
    }

    public String folder() {
        return (local ? LOCAL : "") + (isGlobal() ? key : "workspaces/" + key);
    }
}
