package dev.gearloop.connect.setup;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Our item in DeepSeek Harness's list of patches, between two comments that mark it. */
record YamlPatch(Path file, List<ObjectNode> plugins) implements Edit {
    private static final String BEGIN = "# Begin of Gearloop's part. gearloop connect dsh rewrites it.\n";
    private static final String END = "# End of Gearloop's part.\n";
    private static final Pattern OURS =
            Pattern.compile("(?ms)^# Begin of Gearloop's part.*?^# End of Gearloop's part\\.\\R?");
    private static final Pattern EMPTY_LIST = Pattern.compile("(?m)^\\[\\s*][ \\t]*(\\R|\\z)");

    @Override
    public String subject() {
        return "the MCP server and the adapter's entry";
    }

    @Override
    public String add(String text) {
        Matcher ours = OURS.matcher(text);
        String rest = ours.replaceAll("");
        List<String> taken = parse(rest).findValuesAsString("id");
        // An entry that the user has pasted from the printed set-up stays theirs.
        String block = BEGIN + "- insert:\n"
                + plugins.stream()
                        .filter(plugin -> !taken.contains(plugin.path("id").asString()))
                        .map(plugin -> "    - " + plugin + "\n")
                        .collect(joining())
                + END;
        block = block.replace("\n", lineEnd(text));
        String others = EMPTY_LIST.matcher(rest).replaceFirst("");
        String changed = ours.reset().find()
                ? ours.replaceFirst(Matcher.quoteReplacement(block))
                : others + (others.isEmpty() || others.endsWith("\n") ? "" : lineEnd(text)) + block;
        if (parse(changed).size() != parse(rest).size() + 1) {
            throw new IllegalArgumentException("its list is not one that an item can be added to");
        }
        return changed;
    }

    @Override
    public String remove(String text) {
        String rest = OURS.matcher(text).replaceAll("");
        // The harness refuses a file that holds no list.
        return !rest.equals(text) && !rest.isBlank() && parse(rest).isEmpty() ? rest + "[]" + lineEnd(text) : rest;
    }

    private static String lineEnd(String text) {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    private static JsonNode parse(String text) {
        JsonNode list = new YAMLMapper().readTree(text);
        if (!list.isArray() && !list.isMissingNode() && !list.isNull()) {
            throw new IllegalArgumentException("its content is not a list");
        }
        return list;
    }
}
