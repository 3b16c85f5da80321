package dev.gearloop.memory.importer.format;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.exporter.Exporter;
import dev.gearloop.memory.store.file.StoreFiles;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One line of any of the JSON Lines formats. Reading it throws {@link IllegalArgumentException} with the cause. */
public final class JsonLine {
    private static final Pattern MARKUP = Pattern.compile(
            "(?s)<(system-reminder|command-[a-z]+|local-command-[a-z]+|bash-[a-z]+|ide_[a-z_]+|task-notification|user-prompt-submit-hook|remembered-data)>.*?(</\\1>|\\z)");

    private final Map<String, JsonNode> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final String fileName;
    private final Instant fileTime;

    public JsonLine(JsonNode json, String fileName, Instant fileTime) {
        if (!json.isObject()) {
            throw new IllegalArgumentException("it is not a JSON object; each line must hold one");
        }
        json.forEachEntry((name, value) -> fields.put(name.strip(), value));
        this.fileName = fileName;
        this.fileTime = fileTime;
    }

    public List<ImportItem> items(Format format) {
        return switch (format == Format.AUTO ? detect() : format) {
            case EXPORT -> List.of(exported());
            case SERVER_MEMORY -> graph();
            case CLAUDE_CODE -> claudeCode();
            default ->
                List.of(ImportItem.said(
                        text("id"),
                        text("session").isEmpty() ? fileName : text("session"),
                        text("at"),
                        time("at"),
                        text("speaker"),
                        required("text")));
        };
    }

    public Optional<Path> folder() {
        return Optional.of(text("cwd")).filter(folder -> !folder.isBlank()).map(Path::of);
    }

    private Format detect() {
        if (fields.containsKey(Exporter.VERSION_FIELD)) {
            return Format.EXPORT;
        }
        if (text("type").matches("(?i)entity|relation")) {
            return Format.SERVER_MEMORY;
        }
        if (fields.containsKey("text")) {
            return Format.TRANSCRIPT;
        }
        if (!fields.containsKey("type") || fields.containsKey("role")) {
            throw new IllegalArgumentException(
                    "it has no \"text\", as a transcript's line has, and is of no other known format");
        }
        return Format.CLAUDE_CODE;
    }

    private ImportItem exported() {
        if (!required(Exporter.VERSION_FIELD).equals(String.valueOf(Exporter.VERSION))) {
            throw new IllegalArgumentException("it was exported by a newer Gearloop");
        }
        Map<String, String> attributes = new HashMap<>();
        field("attributes").forEachEntry((name, value) -> attributes.put(name, value.asString()));
        boolean wellFormed = Entry.ID.matcher(required("id")).matches()
                && Partition.KEY.matcher(required("workspace")).matches()
                && required("layer").matches("(?i)semantic|procedural|episodic|working")
                && attributes.keySet().stream().allMatch(name -> name.matches("(?!(id|at|hidden)$)\\w+"));
        if (!wellFormed || required("text").length() > StoreFiles.MAX_FILE_BYTES / 16) {
            throw new IllegalArgumentException(
                    "its id, workspace, layer, text or attributes are not as an export has them");
        }
        Partition partition = new Partition(
                text("workspace"),
                field("local").asBoolean(false) && !text("workspace").equals(Partition.GLOBAL.key()));
        return new ImportItem(
                new Entry(text("id"), time("at"), text("text"), attributes),
                Layer.of(text("layer")),
                null,
                new ImportItem.Exported(
                        partition, text("workspaceName").isBlank() ? partition.key() : text("workspaceName")));
    }

    private List<ImportItem> graph() {
        if (text("type").equalsIgnoreCase("relation")) {
            return List.of(ImportItem.note(
                    required("from") + " " + required("relationType").replace('_', ' ') + " " + required("to"),
                    Layer.SEMANTIC,
                    fileTime,
                    text("from")));
        }
        String name = required("name");
        String subject = text("entityType").isBlank() ? name : name + " (" + text("entityType") + ")";
        JsonNode observations = field("observations");
        List<String> facts = (observations.isString() ? Stream.of(observations) : observations.valueStream())
                .map(fact -> subject + ": " + (fact.isString() ? fact.asString() : fact.toString()))
                .toList();
        return (facts.isEmpty() ? List.of(subject) : facts)
                .stream()
                        .map(fact -> ImportItem.note(fact, Layer.SEMANTIC, fileTime, name))
                        .toList();
    }

    private List<ImportItem> claudeCode() {
        boolean spoken = required("type").matches("user|assistant")
                && Stream.of("isMeta", "isSidechain", "isApiErrorMessage", "isCompactSummary")
                        .noneMatch(flag -> field(flag).asBoolean(false));
        JsonNode content = field("message").path("content");
        String text = content.isString()
                ? content.asString()
                : content.valueStream()
                        .filter(block -> block.path("type").asString("").equals("text"))
                        .map(block -> block.path("text").asString(""))
                        .collect(joining("\n\n"));
        String plain = MARKUP.matcher(text).replaceAll("").strip();
        if (!spoken || plain.isEmpty() || plain.startsWith("[Request interrupted by user")) {
            return List.of();
        }
        return List.of(ImportItem.said(
                        text("uuid"),
                        text("sessionId"),
                        text("timestamp"),
                        time("timestamp"),
                        text("type").equals("user") ? "User" : "Assistant",
                        plain)
                .in(folder().orElse(null)));
    }

    private Instant time(String name) {
        try {
            return text(name).isBlank() ? fileTime : Dates.instant(text(name), ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("its \"" + name + "\" is unusable: " + e.getMessage(), e);
        }
    }

    private String required(String name) {
        if (text(name).isBlank()) {
            throw new IllegalArgumentException("it has no \"" + name + "\"");
        }
        return text(name);
    }

    private String text(String name) {
        JsonNode value = field(name);
        if (value.isContainer()) {
            throw new IllegalArgumentException("its \"" + name + "\" must be text");
        }
        if (value.isFloatingPointNumber()) {
            return value.decimalValue().stripTrailingZeros().toPlainString();
        }
        return value.isNull() || value.isMissingNode() ? "" : value.asString();
    }

    private JsonNode field(String name) {
        return fields.getOrDefault(name, MissingNode.getInstance());
    }
}
