package dev.gearloop.terminal;

import dev.gearloop.api.ToolException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What named keys send. */
final class Keys {
    private static final Map<String, String> NAMED = new TreeMap<>(Map.ofEntries(
            Map.entry("enter", "\r"),
            Map.entry("tab", "\t"),
            Map.entry("escape", "\033"),
            Map.entry("backspace", "\177"),
            Map.entry("space", " "),
            Map.entry("delete", "\033[3~"),
            Map.entry("up", "\033[A"),
            Map.entry("down", "\033[B"),
            Map.entry("right", "\033[C"),
            Map.entry("left", "\033[D"),
            Map.entry("home", "\033[H"),
            Map.entry("end", "\033[F")));
    private static final Pattern CONTROL = Pattern.compile("(?:ctrl[-+]|c-|\\^)([a-z\\\\\\]])");

    private Keys() {}

    static String of(String name) {
        String plain = name.strip().toLowerCase(Locale.ROOT);
        Matcher control = CONTROL.matcher(plain);
        String sent = control.matches() ? Character.toString(control.group(1).charAt(0) & 31) : NAMED.get(plain);
        if (sent == null) {
            throw new ToolException(
                    "invalid_input",
                    "Unknown key '" + name + "'; known are ctrl-a to ctrl-z, " + String.join(", ", NAMED.keySet()));
        }
        return sent;
    }
}
