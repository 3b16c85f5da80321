package dev.gearloop.support;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Environment variables inside a setting, in the spellings of other programs' files too. */
public final class Variables {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(?:env:)?(\\w+)(?::-([^}]*))?}");

    private Variables() {}

    /**
     * Replaces <code>${env:NAME}</code>, <code>${NAME}</code> and <code>${NAME:-fallback}</code>.
     *
     * @throws IllegalArgumentException if a variable without a fallback is not set
     */
    public static String expand(String text, Map<String, String> environment) {
        return REFERENCE.matcher(text).replaceAll(reference -> {
            String value = environment.getOrDefault(reference.group(1), reference.group(2));
            if (value == null) {
                throw new IllegalArgumentException("the environment has no " + reference.group(1));
            }
            return Matcher.quoteReplacement(value);
        });
    }

    public static List<String> namedIn(String text) {
        return REFERENCE
                .matcher(text)
                .results()
                .map(reference -> reference.group(1))
                .toList();
    }
}
