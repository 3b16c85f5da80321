package dev.gearloop.memory.importer.markdown;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.SourceNames;
import dev.gearloop.memory.markdown.MemoryFile;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a note of Obsidian, Logseq, basic-memory or a coding agent, or any other Markdown. */
public final class NoteParser {
    private static final Pattern LOGSEQ_BOOKKEEPING = Pattern.compile(
            "(?m)^[ \\t]*(?:(?:id:: [\\da-f-]{36}|collapsed:: \\w+|:LOGBOOK:|CLOCK: \\[.*|:END:)(?:\\n|\\z))");
    private static final Pattern ESCAPE = Pattern.compile("%([2-7][\\dA-Fa-f])");
    private static final Pattern INDEX_LINK = Pattern.compile("\\[[^]]*]\\(([\\w ./-]*\\.md)\\).*");

    private final String path;
    private final String text;
    private final ZoneId zone;

    /** Takes the note's path with forward slashes, and its text. */
    public NoteParser(String path, String content, ZoneId zone) {
        this.path = path;
        this.zone = zone;
        String lines = content.replaceAll("\r\n?", "\n").replaceAll("(?m)^( *[-*+])\u00A0", "$1 ");
        text = LOGSEQ_BOOKKEEPING.matcher(lines).replaceAll("");
    }

    public Note note() {
        if (text.startsWith("<!-- gearloop-memory ")) {
            return memoryFile();
        }
        NoteProperties properties = NoteProperties.of(text);
        boolean hasOnlyAMemorysProperties = properties.values().keySet().stream()
                .allMatch(name -> name.matches("(?i)name|description|type|metadata\\..*|originSessionId"));
        if (hasOnlyAMemorysProperties
                && properties.get("description").isPresent()
                && !memoryType(properties).isEmpty()) {
            return claudeMemory();
        }
        List<String> names = Stream.concat(
                        Stream.of(name()),
                        properties.get("title").filter(title -> !BlockCutter.isSameName(title, name())).stream())
                .toList();
        List<NotePart> parts = new ArrayList<>(BlockCutter.whole(properties.text(), Layer.SEMANTIC));
        parts.addAll(new BlockCutter(names).cut(VisibleText.of(text.substring(properties.end()))));
        return dated(names, parts, properties);
    }

    /** In Claude Code's memory folder, each file but the index is one memory. */
    public Note claudeMemory() {
        NoteProperties properties = NoteProperties.of(text);
        String memory = (properties.get("description").orElse(properties.unparsed()) + "\n\n"
                        + text.substring(properties.end()).strip())
                .strip();
        Layer layer = memoryType(properties).equals("feedback") ? Layer.PROCEDURAL : Layer.SEMANTIC;
        return dated(List.of(name()), BlockCutter.whole(memory, layer), properties);
    }

    /** Reads that index, without the lines that only point at another memory. */
    public Note claudeIndex(Predicate<String> exists) {
        Note index = note();
        List<NotePart> parts = index.parts().stream()
                .filter(part -> {
                    Matcher link = INDEX_LINK.matcher(part.body());
                    return !(link.matches() && exists.test(link.group(1)));
                })
                .toList();
        return new Note(parts.isEmpty() ? List.of() : index.names(), parts, index.date(), index.notice());
    }

    private Note memoryFile() {
        List<NotePart> parts = MemoryFile.parse(text.getBytes(UTF_8), path, Instant.EPOCH).entries().stream()
                .filter(entry -> !entry.has(Entry.FORGOTTEN))
                .flatMap(entry -> BlockCutter.whole(entry.spoken(), BlockCutter.layerOf(entry.text())).stream())
                .toList();
        return new Note(List.of(), parts, Optional.empty(), Optional.empty());
    }

    private Note dated(List<String> names, List<NotePart> parts, NoteProperties properties) {
        try {
            return new Note(names, parts, NoteDate.of(path, properties, zone), Optional.empty());
        } catch (DateTimeException e) {
            return new Note(
                    names, parts, Optional.empty(), Optional.of("it is dated by its file, because " + e.getMessage()));
        }
    }

    // Logseq spells a slash in a page's name as ___, and escapes other signs.
    private String name() {
        String name = SourceNames.noteName(path).replace("___", "/");
        return ESCAPE.matcher(name)
                .replaceAll(
                        sign -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(sign.group(1)))));
    }

    private static String memoryType(NoteProperties properties) {
        return properties
                .get("type")
                .or(() -> properties.get("metadata.type"))
                .map(type -> type.toLowerCase(Locale.ROOT))
                .filter(type -> type.matches("user|feedback|project|reference"))
                .orElse("");
    }
}
