package dev.gearloop.support;

import java.nio.file.Path;
import java.util.Map;

/** Paths as users write them. */
public final class UserPaths {
    private UserPaths() {}

    public static Path home(Map<String, String> environment) {
        String chosen = environment.getOrDefault("GEARLOOP_HOME", "");
        return resolve(Path.of(""), chosen.isBlank() ? "~/.gearloop" : chosen);
    }

    /** Expands a leading {@code ~} and resolves the rest against {@code base}. */
    public static Path resolve(Path base, String text) {
        boolean inUserHome = text.equals("~") || text.startsWith("~/") || text.startsWith("~\\");
        Path path = inUserHome ? Path.of(System.getProperty("user.home"), text.substring(1)) : base.resolve(text);
        return path.toAbsolutePath().normalize();
    }
}
