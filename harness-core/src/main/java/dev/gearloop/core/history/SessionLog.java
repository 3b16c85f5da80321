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
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One session's file: JSON Lines that only grow, shared by processes. Not thread-safe. */
public final class SessionLog {

    /** A line after the first. One of the two is set. */
    public record Line(@Nullable Message message, @Nullable TurnMark mark) {
        public static Line of(Message message) {
            return new Line(message, /* mark= */ null);
        }

        public static Line of(TurnMark mark) {
            return new Line(/* message= */ null, mark);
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
        List<Line> lines = new ArrayList<>();
        for (String text : new String(added, 0, whole, UTF_8)
                .lines()
                .skip(offset == 0 ? 1 : 0)
                .toList()) {
            try {
                lines.add(Json.MAPPER.readValue(text, Line.class));
            } catch (JacksonException e) {
                problems.accept("A damaged line of " + file + " is skipped: " + Json.explain(e));
            }
        }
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

    private static byte[] bytes(String prefix, Object line) {
        return (prefix + Json.MAPPER.writeValueAsString(line) + "\n").getBytes(UTF_8);
    }
}
