package dev.gearloop.support;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.StringNode;

/**
 * A JSON file as a person wrote it. Each change touches only its own place, so comments and layout stay. A path has names
 * and, for arrays, numbers. Immutable.
 */
public final class JsonText {
    private static final Pattern COMMA_AHEAD = Pattern.compile("(?:\\s++|//[^\\n]*+|#[^\\n]*+|/\\*[\\s\\S]*?\\*/)*+,");

    /** Where a value stands. {@code from} is where its name begins, if it has one. */
    private record Span(Object key, int from, int start, int end, List<Span> children) {
        Optional<Span> child(Object wanted) {
            return children.stream().filter(child -> child.key.equals(wanted)).findFirst();
        }
    }

    private final String text;
    private final JsonNode tree;

    /**
     * Reads a text. One that holds no value counts as an empty object.
     *
     * @throws JacksonException if it is not JSON
     */
    public JsonText(String given) {
        boolean hasNoValue = reader().readTree(given).isMissingNode();
        text = hasNoValue ? (given + "\n{\n}\n").stripLeading() : given;
        tree = reader().readTree(text);
    }

    /** Returns a reader that bears comments and trailing commas. */
    public static ObjectReader reader() {
        return Json.MAPPER
                .reader()
                .withFeatures(
                        JsonReadFeature.ALLOW_JAVA_COMMENTS,
                        JsonReadFeature.ALLOW_YAML_COMMENTS,
                        JsonReadFeature.ALLOW_TRAILING_COMMA);
    }

    public String text() {
        return text;
    }

    /** Returns a copy of the value at a path, or a missing node. */
    public JsonNode at(List<?> path) {
        JsonNode node = tree;
        for (Object step : path) {
            node = step instanceof Integer index ? node.path(index) : node.path(step.toString());
        }
        return node.deepCopy();
    }

    /**
     * Sets a value, and adds the objects that lead to it.
     *
     * @throws IllegalArgumentException if something else than an object is in the way
     */
    public JsonText set(List<?> path, JsonNode value) {
        Optional<Span> old = find(path);
        if (old.isPresent()) {
            return at(path).equals(value)
                    ? this
                    : replace(
                            old.get().start(),
                            old.get().end(),
                            spell(value, indentAt(old.get().from())));
        }
        List<?> parent = path.subList(0, path.size() - 1);
        String name = path.get(path.size() - 1).toString();
        if (at(parent).isMissingNode() || (at(parent).isNull() && !parent.isEmpty())) {
            return set(parent, Json.MAPPER.createObjectNode().set(name, value));
        }
        require(at(parent).isObject(), parent, "an object");
        return insert(find(parent).orElseThrow(), StringNode.valueOf(name) + ": ", value);
    }

    /** Adds an element to an array, which need not exist yet. */
    public JsonText append(List<?> path, JsonNode element) {
        if (at(path).isMissingNode() || at(path).isNull()) {
            return set(path, Json.MAPPER.createArrayNode().add(element));
        }
        require(at(path).isArray(), path, "a list");
        return insert(find(path).orElseThrow(), "", element);
    }

    /** Removes a value if it is there, and then each array or object around it that holds nothing more, not even a comment. */
    public JsonText remove(List<?> path) {
        if (find(path).isEmpty()) {
            return this;
        }
        List<?> parent = path.subList(0, path.size() - 1);
        JsonText without = cut(find(parent).orElseThrow(), find(path).orElseThrow());
        return !parent.isEmpty() && without.isBare(parent) ? without.remove(parent) : without;
    }

    /** Returns whether the text is an object with nothing in or around it. */
    public boolean isBare() {
        return text.matches("\\s*\\{\\s*}\\s*");
    }

    private boolean isBare(List<?> path) {
        Span span = find(path).orElseThrow();
        return text.substring(span.start() + 1, span.end() - 1).isBlank();
    }

    private JsonText insert(Span container, String name, JsonNode value) {
        int close = container.end() - 1;
        int at = withoutSpaceBefore(close);
        Optional<Span> last = container.children().stream().reduce((first, second) -> second);
        boolean hasTrailingComma = last.flatMap(this::commaAfter).isPresent();
        String addition;
        if (last.isPresent() && !text.substring(container.start(), close).contains("\n")) {
            addition = " " + name + value + (hasTrailingComma ? "," : "");
        } else {
            String outer = indentAt(container.start());
            String indent = last.map(child -> indentAt(child.from())).orElse(outer + indentUnit());
            addition = newline()
                    + indent
                    + name
                    + spell(value, indent)
                    + (hasTrailingComma ? "," : "")
                    + (text.substring(at, close).contains("\n") ? "" : newline() + outer);
        }
        StringBuilder changed = new StringBuilder(text).insert(at, addition);
        last.filter(child -> !hasTrailingComma).ifPresent(child -> changed.insert(child.end(), ','));
        return new JsonText(changed.toString());
    }

    private JsonText cut(Span container, Span child) {
        StringBuilder changed = new StringBuilder(text);
        Optional<Integer> comma = commaAfter(child);
        comma.ifPresent(changed::deleteCharAt);
        int from = withoutSpaceBefore(child.from());
        // The line break before it may end a comment.
        boolean sharesItsLine = !StringUtils.substringBefore(changed.substring(child.end()), '\n')
                .isBlank();
        changed.delete(
                sharesItsLine && text.substring(from, child.from()).contains("\n") ? child.from() : from, child.end());
        int index = container.children().indexOf(child);
        if (comma.isEmpty() && index > 0) {
            changed.deleteCharAt(commaAfter(container.children().get(index - 1)).orElseThrow());
        }
        return new JsonText(changed.toString());
    }

    private JsonText replace(int start, int end, String replacement) {
        return new JsonText(text.substring(0, start) + replacement + text.substring(end));
    }

    private Optional<Integer> commaAfter(Span span) {
        Matcher comma = COMMA_AHEAD.matcher(text).region(span.end(), text.length());
        return comma.lookingAt() ? Optional.of(comma.end() - 1) : Optional.empty();
    }

    private int withoutSpaceBefore(int position) {
        return text.substring(0, position).stripTrailing().length();
    }

    private String indentAt(int position) {
        String line = text.substring(text.lastIndexOf('\n', position) + 1, position);
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private String indentUnit() {
        return find(List.of()).orElseThrow().children().stream()
                .map(child -> indentAt(child.from()))
                .filter(indent -> !indent.isEmpty())
                .findFirst()
                .orElse("  ");
    }

    private String newline() {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    private String spell(JsonNode value, String indent) {
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(
                Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER));
        DefaultIndenter indenter = new DefaultIndenter(indentUnit(), newline() + indent);
        return Json.MAPPER
                .writer()
                .with(printer.withObjectIndenter(indenter).withArrayIndenter(indenter))
                .writeValueAsString(value);
    }

    private Optional<Span> find(List<?> path) {
        try (JsonParser parser = reader().createParser(text.toCharArray())) {
            parser.nextToken();
            Optional<Span> span = Optional.of(span(parser, "", offset(parser)));
            for (Object step : path) {
                span = span.flatMap(outer -> outer.child(step));
            }
            return span;
        }
    }

    /** The parser stands at the value's first token. */
    private static Span span(JsonParser parser, Object key, int from) {
        int start = offset(parser);
        List<Span> children = new ArrayList<>();
        if (parser.currentToken().isStructStart()) {
            while (!parser.nextToken().isStructEnd()) {
                int childFrom = offset(parser);
                Object childKey = children.size();
                if (parser.currentToken() == JsonToken.PROPERTY_NAME) {
                    childKey = parser.currentName();
                    parser.nextToken();
                }
                children.add(span(parser, childKey, childFrom));
            }
            return new Span(key, from, start, offset(parser) + 1, children);
        }
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            return new Span(key, from, start, start + parser.getString().length(), children);
        }
        parser.finishToken();
        return new Span(key, from, start, (int) parser.currentLocation().getCharOffset(), children);
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    private static void require(boolean condition, List<?> path, String kind) {
        if (!condition) {
            throw new IllegalArgumentException(
                    (path.isEmpty()
                                    ? "its content"
                                    : path.stream().map(Object::toString).collect(joining("."))) + " is not " + kind);
        }
    }
}
