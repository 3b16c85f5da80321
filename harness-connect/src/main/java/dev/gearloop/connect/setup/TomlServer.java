package dev.gearloop.connect.setup;

import static java.util.stream.Collectors.joining;

import dev.gearloop.support.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** The table of our MCP server in Codex's {@code config.toml}. The text is changed, and the parser checks the result. */
record TomlServer(Path file, ObjectNode wanted) implements Edit {
    private static final String SERVERS = "mcp_servers";
    private static final Pattern OUR_HEADER =
            Pattern.compile("\\s*\\[\\s*mcp_servers\\s*\\.\\s*[\"']?gearloop[\"']?\\s*[.\\]].*", Pattern.DOTALL);
    private static final Pattern HEADER = Pattern.compile("\\s*\\[\\[?[\\w\"'][^=]*]\\s*(#.*)?", Pattern.DOTALL);

    private static final Pattern COMMENT = Pattern.compile("(?:[^\"'#]|\"(?:\\\\.|[^\"\\\\])*+\"|'[^']*+')*+(#.*)");

    static ObjectNode parse(String text) {
        return text.isBlank()
                ? Json.MAPPER.createObjectNode()
                : new TomlMapper().readTree(text).asObject();
    }

    @Override
    public String subject() {
        return "the MCP server";
    }

    @Override
    public String add(String text) {
        JsonNode existing = parse(text).path(SERVERS).path("gearloop");
        ObjectNode server = merged(existing, wanted);
        if (server.equals(existing)) {
            return text;
        }
        String rest = remove(text);
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        String changed = rest
                + ((rest.isEmpty() ? "" : rest.endsWith("\n") ? "\n" : "\n\n")
                                + table(SERVERS + ".gearloop", server)
                                        .replaceFirst("\n", Matcher.quoteReplacement("\n" + commentsLost(text, rest))))
                        .replace("\n", newline);
        try {
            parse(changed);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    "its mcp_servers is an inline table, which cannot be added to; write each server as [mcp_servers.NAME]",
                    e);
        }
        return changed;
    }

    @Override
    public String remove(String text) {
        ObjectNode expected = parse(text);
        if (!expected.path(SERVERS).has("gearloop")) {
            return text;
        }
        String changed = withoutOurTables(text);
        expected.withObjectProperty(SERVERS).remove("gearloop");
        ObjectNode left = parse(changed);
        left.withObjectProperty(SERVERS);
        if (!left.equals(expected)) {
            throw new IllegalArgumentException(
                    "it sets mcp_servers.gearloop outside a table of that name; remove that by hand");
        }
        return changed;
    }

    private static String withoutOurTables(String text) {
        StringBuilder kept = new StringBuilder();
        // Comments and empty lines after our last key belong to what follows.
        StringBuilder gap = new StringBuilder();
        boolean inOurs = false;
        for (String line : text.split("(?<=\n)")) {
            if (line.isBlank() || line.strip().startsWith("#")) {
                gap.append(line);
                continue;
            }
            boolean wasInOurs = inOurs;
            inOurs = HEADER.matcher(line).matches() ? OUR_HEADER.matcher(line).matches() : inOurs;
            kept.append(
                    inOurs ? (wasInOurs ? "" : gap.toString().replaceFirst("(?<=^|\\n)\\r?\\n\\z", "")) : gap + line);
            gap.setLength(0);
        }
        return kept.append(gap).toString();
    }

    private static String table(String name, JsonNode fields) {
        StringBuilder table = new StringBuilder("[" + name + "]\n");
        StringBuilder inner = new StringBuilder();
        fields.forEachEntry((key, value) -> {
            String spelt =
                    key.matches("[\\w-]+") ? key : StringNode.valueOf(key).toString();
            // JSON's strings, numbers and lists are also TOML's.
            if (value.isObject()) {
                inner.append("\n").append(table(name + "." + spelt, value));
            } else {
                table.append(spelt).append(" = ").append(value).append("\n");
            }
        });
        return table.append(inner).toString();
    }

    /** Returns the comments that stood in our tables, to stand at the top of the new one. */
    private static String commentsLost(String before, String after) {
        List<String> comments = new ArrayList<>(comments(before));
        comments(after).forEach(comments::remove);
        return comments.stream().map(comment -> comment + "\n").collect(joining());
    }

    private static List<String> comments(String text) {
        return text.lines()
                .map(COMMENT::matcher)
                .filter(Matcher::matches)
                .map(line -> line.group(1))
                .toList();
    }

    /** Lays our keys over an existing entry, also inside its tables. */
    private static ObjectNode merged(JsonNode existing, ObjectNode wanted) {
        ObjectNode merged = existing.isObject() ? existing.deepCopy().asObject() : Json.MAPPER.createObjectNode();
        wanted.forEachEntry((key, value) ->
                merged.set(key, value instanceof ObjectNode inner ? merged(merged.path(key), inner) : value));
        return merged;
    }
}
