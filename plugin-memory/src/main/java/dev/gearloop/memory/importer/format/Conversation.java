package dev.gearloop.memory.importer.format;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Makes the items of one session with an assistant.
 *
 * @param folder its working directory, if it had one
 */
record Conversation(Format format, String id, Optional<Path> folder) {
    // What harnesses, and memory itself, put into a prompt.
    private static final Pattern INJECTED = Pattern.compile(
            "(?s)<(system-reminder|environment_context|user_instructions|session_context|hook_context|remembered-data)>.*?(</\\1>|\\z)");

    static Conversation withoutFolder(Format format, String id) {
        return new Conversation(format, id, Optional.empty());
    }

    /** Returns a message, unless it is empty or its role is neither a person's nor the assistant's. */
    Optional<ImportItem> message(String messageId, String role, Instant at, String text) {
        String speaker = speakerOf(role);
        String said = (speaker.equals("User") ? withoutInjected(text) : text).strip();
        if (speaker.isEmpty() || said.isEmpty()) {
            return Optional.empty();
        }
        ImportItem item = ImportItem.said(messageId, id, /* typedTime= */ "", at, speaker, said);
        ImportItem named = format == Format.MESSAGES ? item : item.from(format);
        return Optional.of(folder.map(named::in).orElse(named));
    }

    // A tag that is never closed is one that the user only speaks of.
    private static String withoutInjected(String prompt) {
        return INJECTED.matcher(prompt).replaceAll(span -> span.group(2).isEmpty() ? "$0" : "");
    }

    /** Returns how entries name a role. It is empty for any but the user and the assistant. */
    static String speakerOf(String role) {
        return switch (role.strip().toLowerCase(Locale.ROOT)) {
            case "user", "human" -> "User";
            case "assistant", "ai", "model", "bot", "gpt", "gemini" -> "Assistant";
            default -> "";
        };
    }

    /** Returns the text of a message's content, which is a string or a list of parts. Thoughts and tool calls are none. */
    static String textOf(JsonNode content) {
        if (content.isString()) {
            return content.asString();
        }
        return (content.isArray() ? content.valueStream() : Stream.of(content))
                .filter(part -> part.path("type").asString("text").matches("(?i)(input_|output_)?text|voice_note")
                        && !part.path("thought").asBoolean(false))
                .map(part -> (part.isString() ? part : part.path("text")).asString(""))
                .filter(text -> !text.isBlank())
                .collect(joining("\n\n"));
    }

    /** Returns the ids from the root of a tree of messages to a leaf: the branch that was kept. */
    static List<String> branchTo(String leaf, Map<String, String> parents) {
        Set<String> upwards = new LinkedHashSet<>();
        String id = leaf;
        while (parents.containsKey(id) && upwards.add(id)) {
            id = parents.get(id);
        }
        List<String> branch = new ArrayList<>(upwards);
        Collections.reverse(branch);
        return branch;
    }
}
