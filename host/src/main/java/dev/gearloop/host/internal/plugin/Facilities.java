package dev.gearloop.host.internal.plugin;

import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What all parts of one host share. */
public record Facilities(
        Path home,
        Clock clock,
        Map<Class<?>, Object> services,
        Consumer<String> problems,
        Supplier<Map<String, String>> childEnvironment) {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,63}");

    /** Returns whether a plugin id or a cadence's name is safe as a file name. */
    public static boolean isName(@Nullable String name) {
        return name != null && NAME.matcher(name).matches();
    }

    public RunLog log(String id, UnaryOperator<String> mask) {
        return new RunLog(id, home.resolve("logs").resolve(id + ".log"), mask, clock, problems);
    }
}
