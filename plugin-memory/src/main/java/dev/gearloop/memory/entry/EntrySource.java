package dev.gearloop.memory.entry;

import java.util.Map;
import java.util.stream.Stream;

/** Where an entry came from, as a person would sort them: the program in which it was said, or else how it was made. */
public record EntrySource(String id) {
    private static final Map<String, String> LABELS = Map.ofEntries(
            Map.entry("gearloop", "Gearloop"),
            Map.entry("claude-code", "Claude Code"),
            Map.entry("codex", "Codex"),
            Map.entry("gemini", "Gemini CLI"),
            Map.entry("dsh", "DeepSeek Harness"),
            Map.entry("chatgpt", "ChatGPT"),
            Map.entry("claude-ai", "Claude.ai"),
            Map.entry(":note", "A note"),
            Map.entry(":import", "An import"),
            Map.entry(":consolidation", "Learnt"),
            Map.entry(":capture", "A conversation"),
            Map.entry(":tool", "Added directly"));

    public static EntrySource of(Entry entry) {
        return new EntrySource(entry.get(Entry.HARNESS).orElseGet(() -> ":" + kind(entry)));
    }

    public String label() {
        return LABELS.getOrDefault(id, id);
    }

    public boolean isNote() {
        return id.equals(":note");
    }

    private static String kind(Entry entry) {
        if (entry.hasOrigin(Origin.IMPORT)
                && entry.get(Entry.SOURCE).filter(SourceNames::isNote).isPresent()) {
            return "note";
        }
        return Stream.of(Origin.IMPORT, Origin.CONSOLIDATION, Origin.CAPTURE)
                .filter(entry::hasOrigin)
                .findFirst()
                .orElse(Origin.TOOL)
                .label();
    }
}
