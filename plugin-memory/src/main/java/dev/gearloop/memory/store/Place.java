package dev.gearloop.memory.store;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.regex.Pattern;

/**
 * Global memory or one workspace's.
 *
 * @param local whether it is kept outside the repository
 */
public record Place(String key, boolean local) {
    public static final Place GLOBAL = new Place("global", false);
    public static final Pattern KEY = Pattern.compile("[a-z0-9][a-z0-9-]{0,79}");
    static final String LOCAL = "local/";

    @JsonIgnore
    public boolean isGlobal() {
        return key.equals(GLOBAL.key);
    }

    public String folder() {
        return (local ? LOCAL : "") + (isGlobal() ? key : "workspaces/" + key);
    }
}
