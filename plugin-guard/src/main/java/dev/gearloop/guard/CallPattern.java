package dev.gearloop.guard;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which calls a rule is about. RE2 never backtracks, so its time grows only with the length of the arguments. */
record CallPattern(Pattern tool, Optional<Pattern> arguments) {
    static CallPattern of(@Nullable String glob, @Nullable String regex) {
        return new CallPattern(
                glob(requireNonNullElse(glob, "*")), Optional.ofNullable(regex).map(CallPattern::regex));
    }

    boolean matches(String toolName, ArgumentTexts texts) {
        return tool.matches(toolName)
                && arguments
                        .map(pattern ->
                                texts.anyMatch(text -> pattern.matcher(text).find()))
                        .orElse(true);
    }

    // Harnesses spell the same tool Bash and bash.
    private static Pattern glob(String glob) {
        // Other signs would match no tool's name, and the rule would guard nothing in silence.
        if (!glob.matches("[\\p{L}\\p{N}_.:/*?|, -]+") || glob.contains(".*")) {
            throw new IllegalArgumentException("the tool '" + glob
                    + "' must be a name with * and ?, or several with | between them; it is no regular expression");
        }
        String regex = Stream.of(glob.split("[|, ]+"))
                .map(name -> Pattern.quote(name).replace("\\*", ".*").replace("\\?", "."))
                .collect(joining("|"));
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    private static Pattern regex(String regex) {
        if (regex.contains("\b")) {
            throw new IllegalArgumentException("arguments holds a backspace; in JSON, a word's edge is written \\\\b");
        }
        try {
            return Pattern.compile(regex, Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "arguments is no regular expression of RE2, which has no look-around and no back-references: "
                            + e.getDescription() + " at '" + e.getPattern() + "'",
                    e);
        }
    }
}
