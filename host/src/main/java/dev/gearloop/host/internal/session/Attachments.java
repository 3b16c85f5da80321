package dev.gearloop.host.internal.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Attachment;
import dev.gearloop.api.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The attachments of one call. Thread-safe. */
final class Attachments {
    private static final int MAX_COUNT = 16;
    // In Base64 this still fits into one MCP message.
    private static final long MAX_BYTES = 8L * 1024 * 1024;

    private final List<Attachment> attached = new ArrayList<>();

    static Optional<String> excessOf(List<Attachment> attachments) {
        boolean over = attachments.size() > MAX_COUNT
                || attachments.stream().mapToLong(Attachment::size).sum() > MAX_BYTES;
        return over ? Optional.of("A result can have 16 attachments, of 8 MB in all") : Optional.empty();
    }

    /** Returns a result's text with a line for each attachment. */
    static String named(String text, List<Attachment> attachments) {
        return attachments.isEmpty()
                ? text
                : (text
                                + attachments.stream()
                                        .map(attachment -> "\n[Attached: " + attachment + "]")
                                        .collect(joining()))
                        .strip();
    }

    synchronized void add(Attachment attachment, UnaryOperator<String> mask) {
        Optional<String> excess =
                excessOf(Stream.concat(attached.stream(), Stream.of(attachment)).toList());
        if (excess.isPresent()) {
            throw new ToolException("too_large", attachment + " is over the limit. " + excess.get());
        }
        // Latin-1 keeps every byte as it is, and a secret is nearly always ASCII.
        byte[] content = attachment.isText()
                ? mask.apply(new String(attachment.content(), ISO_8859_1)).getBytes(ISO_8859_1)
                : attachment.content();
        attached.add(Attachment.of(mask.apply(attachment.name()), attachment.mediaType(), content));
    }

    synchronized List<Attachment> list() {
        return List.copyOf(attached);
    }
}
