package dev.gearloop.support;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names that are safe as file names on every system, as plugin ids and the names of cadences must be. */
public final class SafeNames {

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,63}");

    private SafeNames() {}

    public static boolean isValid(@Nullable String name) {
        return name != null && NAME.matcher(name).matches();
    }
}
