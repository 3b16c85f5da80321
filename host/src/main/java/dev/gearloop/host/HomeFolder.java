package dev.gearloop.host;

import dev.gearloop.api.Cadence;
import dev.gearloop.api.PluginContext;
import dev.gearloop.support.SafeNames;
import dev.gearloop.support.UserPaths;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The folder in which Gearloop keeps settings and data. A harness can use it before, or without, starting a host.
 * Immutable.
 *
 * @since 0.2.0
 */
public final class HomeFolder {
    private final Path path;

    private HomeFolder(Path path) {
        this.path = path;
    }

    /** Returns the home in a folder, which need not exist yet. */
    public static HomeFolder at(Path path) {
        return new HomeFolder(path.toAbsolutePath().normalize());
    }

    /** Returns the home that {@code GEARLOOP_HOME} names among these variables, or else {@code ~/.gearloop}. */
    public static HomeFolder from(Map<String, String> environment) {
        String chosen = environment.getOrDefault("GEARLOOP_HOME", "");
        return at(UserPaths.resolve(Path.of(""), chosen.isBlank() ? "~/.gearloop" : chosen));
    }

    /** Returns the folder, as an absolute path. */
    public Path path() {
        return path;
    }

    /**
     * Returns a rhythm for periodic work, which all processes that use this home share. See {@link PluginContext#cadence}.
     *
     * @param owner a plugin's id, or {@code host} for the harness's own work
     * @throws IllegalArgumentException if the owner or the name is not lower-case letters, digits and dashes
     */
    public Cadence cadence(String owner, String name, Duration interval, Clock clock) {
        for (String part : List.of(owner, name)) {
            if (!SafeNames.isValid(part)) {
                throw new IllegalArgumentException(
                        "The cadence name '" + part + "' must be lower-case letters, digits and dashes");
            }
        }
        return new DiskCadence(path.resolve("data/host/cadences").resolve(owner + "." + name), interval, clock);
    }
}
