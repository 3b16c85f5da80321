package dev.gearloop.core.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.PathLock;
import dev.gearloop.host.PathLocks;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import dev.gearloop.support.VersionedJson;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One session's file: JSON Lines that only grow, shared by processes. Not thread-safe. */
public final class SessionLog {

    /** A line after the first. One of the three is set. */
    public record Line(
            @Nullable Message message,
            @Nullable TurnMark mark,
            @Nullable TokenCount tokens) {
        public static Line of(Message message) {
            return new Line(message, /* mark= */ null, /* tokens= */ null);
        }

        public static Line of(TurnMark mark) {
            return new Line(/* message= */ null, mark, /* tokens= */ null);
        }

        public static Line of(TokenCount tokens) {
            return new Line(/* message= */ null, /* mark= */ null, tokens);
        }
    }

    record FirstLine(int version, SessionHeader session) {}

    private final Path file;
    private final Consumer<String> problems;
    private long offset;

    SessionLog(Path file, Consumer<String> problems) {
        this.file = file;
        this.problems = problems;
    }

    public Path file() {
        return file;
    }

    /** Saves the header unless there is one, and returns the one that holds. */
    public SessionHeader create(SessionHeader header) throws IOException {
        try (PathLock ignored = PathLocks.acquire(file)) {
            if (!Files.exists(file)) {
                DurableFiles.replace(file, bytes("", new FirstLine(VersionedJson.VERSION, header)));
            }
            return header();
        }
    }

    public SessionHeader header() throws IOException {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(new FileInputStream(file.toFile()), UTF_8))) {
            JsonNode first = Json.MAPPER.readTree(requireNonNullElse(lines.readLine(), ""));
            VersionedJson.requireSupported(file, first.path("version").asInt(0));
            return Json.MAPPER.treeToValue(first.required("session"), SessionHeader.class);
        } catch (JacksonException e) {
            throw new IOException(file + " does not begin as a session does: " + Json.explain(e), e);
        }
    }

    /** Returns what a person first wrote, and reads no further. */
    Optional<String> firstPrompt() throws IOException {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(new FileInputStream(file.toFile()), UTF_8))) {
            return lines.lines()
                    .skip(1)
                    .flatMap(text -> parse(text).stream())
                    .map(Line::message)
                    .filter(message -> message != null && message.role() == Message.Role.USER)
                    .map(Message::text)
                    .findFirst();
        }
    }

    /** Returns the whole lines that were added since the last call. */
    public List<Line> readNew() throws IOException {
        if (file.toFile().length() <= offset) {
            return List.of();
        }
        byte[] added;
        try (InputStream in = new FileInputStream(file.toFile())) {
            in.skipNBytes(offset);
            added = in.readAllBytes();
        }
        int whole = ArrayUtils.lastIndexOf(added, (byte) '\n') + 1;
        List<Line> lines = new String(added, 0, whole, UTF_8)
                .lines()
                .skip(offset == 0 ? 1 : 0)
                .flatMap(text -> parse(text).stream())
                .toList();
        offset += whole;
        return lines;
    }

    /** Appends a line, and returns the new lines, which end with it. An interrupt does not stop it. */
    public List<Line> append(Line line) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try (PathLock ignored = PathLocks.acquire(file)) {
                    if (!Files.exists(file)) {
                        throw new IOException("the session was stopped");
                    }
                    List<Line> lines = new ArrayList<>(readNew());
                    boolean torn = file.toFile().length() > offset;
                    DurableFiles.append(file, bytes(torn ? "\n" : "", line));
                    lines.addAll(readNew());
                    return lines;
                } catch (InterruptedIOException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Optional<Line> parse(String text) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(text, Line.class));
        } catch (JacksonException e) {
            problems.accept("A damaged line of " + file + " is skipped: " + Json.explain(e));
            return Optional.empty();
        }
    }

    private static byte[] bytes(String prefix, Object line) {
        return (prefix + Json.MAPPER.writeValueAsString(line) + "\n").getBytes(UTF_8);
    }
}
