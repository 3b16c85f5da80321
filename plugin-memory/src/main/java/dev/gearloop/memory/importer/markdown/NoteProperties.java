package dev.gearloop.memory.importer.markdown;

import static java.util.stream.Collectors.joining;

import dev.gearloop.support.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.dataformat.yaml.YAMLFactory;

/**
 * The properties at the top of a note: YAML front matter, or Logseq's {@code key:: value} lines.
 *
 * @param values by name; a nested name is joined with dots, and a list with commas
 * @param unparsed front matter that is not YAML, as templates leave it
 * @param end where the note's body begins
 */
record NoteProperties(Map<String, String> values, String unparsed, int end) {
    // A rule at the top that nothing closes is no front matter.
    private static final Pattern FRONT_MATTER = Pattern.compile(
            "(?s)\\s*+---[ \\t]*\\n(\\s*|(?:#[^\\n]*+\\n|[ \\t]*+\\n){0,100}[\"']?[\\p{L}\\p{N}_$@][^\\n:]*+:.*?\\n)(?:---|\\.\\.\\.)[ \\t]*(?:\\n|\\z)");
    private static final Pattern LOGSEQ_PROPERTY = Pattern.compile("(?:- | {0,2})([\\p{L}\\w.-]+):: ?(.*)(?:\\n|\\z)");
    // To YAML, a tag that is typed with its sign starts a comment.
    private static final Pattern TAG_SIGN = Pattern.compile("(?im)^(tags?:|\\s*-)([ \\[]*#.*)$");
    private static final Pattern SHOWN_ELSEWHERE = Pattern.compile("(?i)date|title|cssclass(es)?");
    private static final Pattern DATE_LINE = Pattern.compile("(?im)^(date|created): *[\"']?([^\"'\\n]+)");
    private static final int MAX_NAME = 100;

    static NoteProperties of(String text) {
        Matcher frontMatter = FRONT_MATTER.matcher(text);
        if (!frontMatter.lookingAt()) {
            return logseq(text);
        }
        String yaml = TAG_SIGN.matcher(frontMatter.group(1))
                .replaceAll(line ->
                        Matcher.quoteReplacement(line.group(1) + line.group(2).replace("#", "")));
        try {
            return new NoteProperties(parse(yaml), "", frontMatter.end());
        } catch (JacksonException notYaml) {
            Map<String, String> dates = new HashMap<>();
            DATE_LINE.matcher(yaml).results().forEach(line -> dates.put(line.group(1), line.group(2)));
            return new NoteProperties(dates, frontMatter.group(1).strip(), frontMatter.end());
        }
    }

    Optional<String> get(String name) {
        return values.entrySet().stream()
                .filter(property -> property.getKey().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Returns them as an entry's text. It is empty if they say no more than the entry's label and date do. */
    String text() {
        if (!unparsed.isEmpty() || values.keySet().stream().allMatch(SHOWN_ELSEWHERE.asMatchPredicate())) {
            return unparsed;
        }
        return values.entrySet().stream()
                .map(property -> property.getKey() + ": " + property.getValue())
                .collect(joining("\n"));
    }

    // Tokens, because a tree would turn 1.10 into 1.1.
    private static Map<String, String> parse(String yaml) {
        Map<String, StringJoiner> lists = new LinkedHashMap<>();
        try (JsonParser parser = new YAMLFactory().createParser(ObjectReadContext.empty(), yaml)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()
                        && token != JsonToken.VALUE_NULL
                        && !parser.getString().isBlank()) {
                    lists.computeIfAbsent(nameOf(parser.streamReadContext()), name -> new StringJoiner(", "))
                            .add(parser.getString().strip());
                }
            }
        }
        Map<String, String> values = new LinkedHashMap<>();
        lists.forEach((name, list) -> values.put(name, list.toString()));
        return values;
    }

    private static String nameOf(TokenStreamContext innermost) {
        Deque<String> names = new ArrayDeque<>();
        for (TokenStreamContext level = innermost; level != null; level = level.getParent()) {
            if (level.inObject()) {
                names.push(level.currentName());
            }
        }
        return Texts.shorten(String.join(".", names), MAX_NAME);
    }

    private static NoteProperties logseq(String text) {
        Map<String, String> values = new LinkedHashMap<>();
        int end = 0;
        for (Matcher line = LOGSEQ_PROPERTY.matcher(text);
                line.region(end, text.length()).lookingAt();
                end = line.end()) {
            if (!line.group(2).isBlank()) {
                values.merge(line.group(1), line.group(2).strip(), (first, second) -> first + ", " + second);
            }
        }
        return new NoteProperties(values, "", end);
    }
}
