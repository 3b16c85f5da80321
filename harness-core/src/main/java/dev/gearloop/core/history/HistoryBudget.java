package dev.gearloop.core.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Attachment;
import dev.gearloop.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How much of a conversation a model can be sent, in characters. */
public record HistoryBudget(int characters) {

    private static final int MAX_TOOL_RESULT = 30_000;

    private static final int MIN_CHARACTERS = 500;
    private static final int MAX_FILES = 16;

    private static final int MAX_FILE_CHARACTERS = 12_000_000;

    /** Cuts large tool results, the same way each time. Of their images and documents, only the latest stay. */
    public List<Message> cut(List<Message> history) {
        List<Message> cut = new ArrayList<>(history);
        int files = 0;
        long fileCharacters = 0;
        for (int index = cut.size() - 1; index >= 0; index--) {
            Message message = cut.get(index);
            if (message.role() == Message.Role.TOOL || message.role() == Message.Role.REPORT) {
                List<AttachedFile> shown = message.attachments().stream()
                        .filter(file -> file.isImage() || file.isPdf())
                        .toList();
                files += shown.size();
                fileCharacters +=
                        shown.stream().mapToLong(file -> file.base64().length()).sum();
                String text = Texts.omitMiddle(withTextFiles(message), Math.min(MAX_TOOL_RESULT, characters / 4));
                cut.set(
                        index,
                        message.withContent(text, "", message.toolCalls())
                                .withAttachments(
                                        files <= MAX_FILES && fileCharacters <= MAX_FILE_CHARACTERS
                                                ? shown
                                                : List.of()));
            }
        }
        return List.copyOf(cut);
    }

    public int maxPrompt() {
        return characters * 3 / 4;
    }

    public boolean fits(List<Message> history) {
        return size(history) <= characters;
    }

    /** Returns the budget to try after a model has found this history too long, unless there is little but its last prompt. */
    public Optional<HistoryBudget> smallerThan(List<Message> history) {
        long size = size(history);
        int prompt = lastPrompt(history);
        long rest = size - (prompt < 0 ? 0 : history.get(prompt).size());
        return rest < MIN_CHARACTERS
                ? Optional.empty()
                : Optional.of(new HistoryBudget((int) Math.min(characters, size - rest / 2)));
    }

    /** Returns where the part to keep begins. That is never between a tool call and its result, or after a last prompt. */
    public int keepFrom(List<Message> history) {
        int start = history.size();
        long size = 0;
        int prompt = lastPrompt(history);
        for (int index = history.size() - 1; index > 0; index--) {
            Message message = history.get(index);
            size += message.size();
            if (size > characters / 2 && (prompt < 0 || index < prompt)) {
                break;
            }
            if (message.role() != Message.Role.TOOL) {
                start = index;
            }
        }
        return start;
    }

    /** Returns the index of the prompt that has no answer yet, or -1. */
    private static int lastPrompt(List<Message> history) {
        int index = history.size() - 1;
        while (index >= 0 && history.get(index).role() == Message.Role.CONTEXT) {
            index--;
        }
        return index >= 0 && history.get(index).isPrompt() ? index : -1;
    }

    private static long size(List<Message> history) {
        return history.stream().mapToLong(Message::size).sum();
    }

    // Every model reads text, so such a file needs no support from its provider.
    private static String withTextFiles(Message result) {
        return result.text()
                + result.attachments().stream()
                        .filter(file -> !file.isImage() && !file.isPdf())
                        .map(AttachedFile::toAttachment)
                        .filter(Attachment::isText)
                        .map(file -> "\n\n" + file.name() + ":\n" + new String(file.content(), UTF_8))
                        .collect(joining());
    }
}
