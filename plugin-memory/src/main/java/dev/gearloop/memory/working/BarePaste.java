package dev.gearloop.memory.working;

import dev.gearloop.memory.retrieval.Wording;
import java.util.List;
import java.util.regex.Pattern;

/** Finds a message that is only a program's output. One this short is stored whole, but does not tell what the work was. */
final class BarePaste {
    private static final int LEAST_TYPED_WORDS = 3;
    private static final double TYPED_SHARE = 0.65;

    private static final Pattern SPACES = Pattern.compile("\\s+");
    // An abbreviation in capitals, a number or a word with a sign in it is likelier to come from a program.
    private static final Pattern PLAIN_WORD = Pattern.compile("\\p{L}[\\p{L}\\p{M}'’&&[^\\p{Lu}]]*[,.?!:]*");
    private static final Pattern LIST_MARK = Pattern.compile("(\\d{1,3}[.)]|[-*]|#{1,3}) \\p{L}");
    private static final Pattern SIGN_OF_A_PROGRAM = Pattern.compile("[\\d\\p{Punct}&&[^,.?!'-]]|,\\S| {2}|\\t");
    private static final Pattern LABEL_OR_COLUMN =
            Pattern.compile("(?i)^\\S{0,80}(error|exception|fatal|warning|detail|hint):|\\w {2}");
    private static final Pattern WITHOUT_SPACES = Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsThai}]");

    private BarePaste() {}

    /** To lose what was typed is the worse error, so one line that may be typed is enough. */
    static boolean matches(String message) {
        List<String> lines = message.lines().filter(line -> !line.isBlank()).toList();
        return lines.size() > 1
                && lines.stream()
                        .allMatch(line -> SIGN_OF_A_PROGRAM.matcher(line).find())
                && lines.stream().noneMatch(line -> LIST_MARK.matcher(line).lookingAt() || isTyped(line.strip()));
    }

    private static boolean isTyped(String line) {
        if (WITHOUT_SPACES.matcher(line).find()) {
            return true;
        }
        List<String> words = SPACES.splitAsStream(line).toList();
        long plain = words.stream().filter(PLAIN_WORD.asMatchPredicate()).count();
        Wording wording = Wording.of(line);
        if (wording.asks() || wording.requests()) {
            return Character.isLetter(line.charAt(0)) && 2 * plain >= words.size();
        }
        return (plain >= LEAST_TYPED_WORDS || line.endsWith(":"))
                && plain >= TYPED_SHARE * words.size()
                && !LABEL_OR_COLUMN.matcher(line).find();
    }
}
