package dev.gearloop.support;

import java.nio.file.Path;

/** Paths as users write them. */
public final class UserPaths {
    private UserPaths() {}

    /** Puts the user's home folder in place of a leading {@code ~}. */
    public static String expandHome(String text) {
        boolean inUserHome = text.equals("~") || text.startsWith("~/") || text.startsWith("~\\");
        return inUserHome ? System.getProperty("user.home") + text.substring(1) : text;
    }

    /** Expands a leading {@code ~} and resolves the rest against {@code base}. */
    public static Path resolve(Path base, String text) {
        return base.resolve(expandHome(text)).toAbsolutePath().normalize();
    }
}
