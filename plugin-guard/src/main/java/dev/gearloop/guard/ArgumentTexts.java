package dev.gearloop.guard;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The texts in which a rule looks for its pattern: each string of the arguments, each list of strings as one line, and the
 * JSON itself. So a pattern need not know how JSON escapes a tab, or whether a command comes as a line or as words.
 */
final class ArgumentTexts {
    private static final int CHARACTERS_BETWEEN_LOOKS = 1024;

    /** Looking has taken longer than its limit. */
    static final class OutOfTime extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Supplier<JsonNode> arguments;
    private final long deadline;
    private @Nullable List<String> texts;
    private long charactersRead;

    ArgumentTexts(Supplier<JsonNode> arguments, Duration limit) {
        this.arguments = arguments;
        deadline = System.nanoTime() + limit.toNanos();
    }

    boolean anyMatch(Predicate<CharSequence> test) {
        if (texts == null) {
            JsonNode json = arguments.get();
            texts = new ArrayList<>();
            collect(json, texts);
            texts.add(json.toString());
        }
        return texts.stream().map(TimedText::new).anyMatch(test);
    }

    private static void collect(JsonNode json, List<String> found) {
        if (json.isString()) {
            found.add(json.asString());
        } else if (json.isArray() && json.size() > 1 && json.valueStream().allMatch(JsonNode::isString)) {
            found.add(json.valueStream().map(JsonNode::asString).collect(joining(" ")));
        }
        json.forEach(child -> collect(child, found));
    }

    /** A matcher cannot be interrupted, but it must ask for each character. */
    private final class TimedText implements CharSequence {
        private final String text;

        TimedText(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++charactersRead % CHARACTERS_BETWEEN_LOOKS == 0 && System.nanoTime() - deadline > 0) {
                throw new OutOfTime();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
