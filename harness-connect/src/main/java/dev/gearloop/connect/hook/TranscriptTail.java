package dev.gearloop.connect.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Turn;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * The last turn in Claude Code's or Codex's own record of a session. Their events lack a turn's earlier replies, and what
 * began it. Neither format is promised, so what cannot be read is simply not known.
 *
 * @param origin set if the record says more about who began the turn than the prompt does
 */
record TranscriptTail(List<String> replies, Optional<Turn.Origin> origin) {
    private static final TranscriptTail UNKNOWN = new TranscriptTail(List.of(), Optional.empty());
    private static final int MAX_BYTES = 8 * 1024 * 1024;
    private static final int FIRST_BYTES = 256 * 1024;
    private static final int COMPARED_LENGTH = 200;

    /** Reads back to the row of a prompt. Without that row, the replies that were found could be any turn's. */
    static TranscriptTail read(String file, String promptId, String prompt) {
        if (file.isEmpty() || !Files.isRegularFile(Path.of(file))) {
            return UNKNOWN;
        }
        try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
            Optional<TranscriptTail> tail = parse(lastLines(in, FIRST_BYTES), promptId, prompt);
            return (tail.isPresent() || in.length() <= FIRST_BYTES
                            ? tail
                            : parse(lastLines(in, MAX_BYTES), promptId, prompt))
                    .orElse(UNKNOWN);
        } catch (IOException unreadable) {
            return UNKNOWN;
        }
    }

    private static List<String> lastLines(RandomAccessFile in, int limit) throws IOException {
        long length = in.length();
        byte[] tail = new byte[(int) Math.min(limit, length)];
        in.seek(length - tail.length);
        in.readFully(tail);
        return new String(tail, UTF_8).lines().toList();
    }

    private static Optional<TranscriptTail> parse(List<String> lines, String promptId, String prompt) {
        Deque<String> replies = new ArrayDeque<>();
        for (int index = lines.size() - 1; index >= 0; index--) {
            JsonNode row = row(lines.get(index));
            JsonNode item = row.at("/payload/item");
            String type = (item.isObject() ? item : row).path("type").asString("");
            String text = textOf(item.isObject() ? item.path("content") : row.at("/message/content"));
            if (text.isBlank()
                    || row.path("isSidechain").asBoolean(false)
                    || row.path("isApiErrorMessage").asBoolean(false)
                    || row.path("isCompactSummary").asBoolean(false)) {
                continue;
            }
            if (type.equals("assistant") || type.equals("AgentMessage")) {
                replies.addFirst(text);
            } else if (type.equals("user") || type.equals("UserMessage")) {
                boolean isThePrompt = (!promptId.isEmpty()
                                && promptId.equals(row.path("turnPromptId").asString("")))
                        || text.contains(StringUtils.left(prompt.strip(), COMPARED_LENGTH));
                if (isThePrompt) {
                    return Optional.of(new TranscriptTail(List.copyOf(replies), originOf(row, text)));
                }
                if (!row.path("isMeta").asBoolean(false)) {
                    return Optional.of(UNKNOWN);
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<Turn.Origin> originOf(JsonNode row, String text) {
        return switch (row.path("turnOrigin").asString("")) {
            case "scheduled" -> Optional.of(Turn.Origin.SCHEDULE);
            case "" -> Optional.empty();
            // Claude Code records a command in markup, so a row that begins with a slash is a sentence: "/healthz is
            // down".
            case "human", "sdk" ->
                text.stripLeading().startsWith("/") ? Optional.of(Turn.Origin.PERSON) : Optional.empty();
            default -> Optional.of(Turn.Origin.HARNESS);
        };
    }

    private static JsonNode row(String line) {
        try {
            return Json.MAPPER.readTree(line);
        } catch (JacksonException cutOff) {
            return MissingNode.getInstance();
        }
    }

    private static String textOf(JsonNode content) {
        return content.isString()
                ? content.asString()
                : content.valueStream()
                        .filter(block -> block.path("type").asString("").equalsIgnoreCase("text"))
                        .map(block -> block.path("text").asString(""))
                        .collect(joining("\n\n"));
    }
}
