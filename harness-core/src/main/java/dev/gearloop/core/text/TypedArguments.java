package dev.gearloop.core.text;

import dev.gearloop.core.program.UsageException;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import dev.gearloop.support.UserPaths;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Turns arguments as a person types them into a tool's JSON. */
public record TypedArguments(ToolDescriptor tool) {
    private static final Pattern KEY = Pattern.compile("([A-Za-z_][\\w-]*)=");
    private static final Pattern WORD =
            Pattern.compile("[A-Za-z_][\\w-]*=(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*')(?!\\S)|\\S+");
    private static final long MAX_FILE_BYTES = 8_000_000;

    /** Reads words that a shell has split. */
    public String fromWords(List<String> words) {
        if (words.isEmpty() || (words.size() == 1 && words.get(0).strip().matches("(?s)[{\\[].*"))) {
            return String.join("", words);
        }
        ObjectNode json = Json.MAPPER.createObjectNode();
        List<String> bare = new ArrayList<>();
        for (String word : words) {
            Matcher key = KEY.matcher(word);
            if (key.lookingAt()) {
                put(json, key.group(1), fromFile(word.substring(key.end())));
            } else {
                bare.add(word);
            }
        }
        if (!bare.isEmpty()) {
            putBare(json, String.join(" ", bare));
        }
        return json.toString();
    }

    /** Reads a line. An unquoted value runs up to the next of the tool's own keys. */
    public String fromLine(String line) {
        if (line.isBlank() || line.strip().startsWith("{")) {
            return line;
        }
        Collection<String> known = tool.inputSchema().path("properties").propertyNames();
        List<Integer> starts = WORD.matcher(line)
                .results()
                .filter(word -> {
                    Matcher key = KEY.matcher(word.group());
                    return key.lookingAt()
                            && (known.contains(key.group(1))
                                    || (word.start() == 0
                                            && bareKey(tool.inputSchema()).isEmpty()));
                })
                .map(MatchResult::start)
                .collect(Collectors.toCollection(ArrayList::new));
        starts.add(line.length());
        ObjectNode json = Json.MAPPER.createObjectNode();
        for (int index = 0; index + 1 < starts.size(); index++) {
            String[] pair = line.substring(starts.get(index), starts.get(index + 1))
                    .strip()
                    .split("=", 2);
            put(json, pair[0], unquote(pair[1]));
        }
        String bare = line.substring(0, starts.get(0)).strip();
        if (!bare.isEmpty()) {
            putBare(json, unquote(bare));
        }
        return json.toString();
    }

    /** Reads values that each have a name. A blank one counts as left out. */
    public String fromFields(JsonNode fields) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        fields.forEachEntry((key, value) -> {
            if (value.isString() && !value.asString().isBlank()) {
                put(json, key, value.asString());
            } else if (!value.isString() && !value.isNull()) {
                json.set(key, value);
            }
        });
        return json.toString();
    }

    private void putBare(ObjectNode json, String text) {
        put(
                json,
                bareKey(tool.inputSchema())
                        .or(this::onlyKey)
                        .orElseThrow(() -> new UsageException(
                                "Give the arguments as key=value or as a JSON object: " + Listings.usage(tool))),
                text);
    }

    private Optional<String> onlyKey() {
        Collection<String> keys = tool.inputSchema().path("properties").propertyNames();
        return keys.stream().findFirst().filter(key -> keys.size() == 1);
    }

    private static Optional<String> bareKey(JsonNode schema) {
        List<String> required =
                schema.path("required").valueStream().map(JsonNode::asString).toList();
        return required.stream()
                .findFirst()
                .filter(name -> required.size() == 1
                        && schema.path("properties")
                                .path(name)
                                .path("type")
                                .toString()
                                .contains("string"));
    }

    private void put(ObjectNode json, String key, String text) {
        if (json.has(key)) {
            throw new UsageException(key + " is given twice; quote text that holds " + key + "=");
        }
        json.set(key, value(tool.inputSchema().path("properties").path(key), text));
    }

    /** Plain text also stands for a list of words, and for an object that needs nothing but one string. */
    private static JsonNode value(JsonNode schema, String text) {
        String type = schema.path("type").toString();
        if (type.contains("string") || text.isBlank()) {
            return StringNode.valueOf(text);
        }
        if (type.contains("array") && !text.strip().startsWith("[")) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(Stream.of(text.split(","))
                            .map(part -> value(schema.path("items"), part.strip()))
                            .toList());
        }
        Optional<String> only = bareKey(schema).filter(name -> !text.strip().startsWith("{"));
        try {
            return only.isPresent() ? Json.MAPPER.createObjectNode().put(only.get(), text) : Json.MAPPER.readTree(text);
        } catch (JacksonException notJson) {
            // Validation then says what was expected.
            return StringNode.valueOf(text);
        }
    }

    private static String unquote(String text) {
        if (text.matches("(?s)'[^']*'")) {
            return text.substring(1, text.length() - 1);
        }
        boolean quoted = text.matches("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"");
        return quoted ? text.substring(1, text.length() - 1).replace("\\\"", "\"") : text;
    }

    private static String fromFile(String value) {
        if (!value.startsWith("@") || value.startsWith("@@")) {
            return value.replaceFirst("^@", "");
        }
        Path file = UserPaths.resolve(Path.of(""), value.substring(1));
        try {
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw new UsageException(file + " is larger than the limit of 8 MB");
            }
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new UsageException(file + " is not UTF-8 text");
        } catch (IOException e) {
            throw new UsageException("Cannot read " + file + " (" + e.getClass().getSimpleName()
                    + "); write @@ for text that begins with @");
        }
    }
}
