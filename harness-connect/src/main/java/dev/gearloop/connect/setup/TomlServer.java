package dev.gearloop.connect.setup;

import dev.gearloop.support.Json;
import java.nio.file.Path;
import java.util.regex.Pattern;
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
        ObjectNode server = JsonEdit.merged(existing, wanted);
        if (server.equals(existing)) {
            return text;
        }
        String rest = remove(text);
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        String changed = rest
                + ((rest.isEmpty() ? "" : rest.endsWith("\n") ? "\n" : "\n\n") + table(SERVERS + ".gearloop", server))
                        .replace("\n", newline);
        if (!parse(changed).path(SERVERS).path("gearloop").equals(server)) {
            throw new IllegalArgumentException("its mcp_servers is not a table that can be added to");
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
}
