package dev.gearloop.connect.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.SafeNames;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.StreamSupport;
import tools.jackson.core.JacksonException;

/** What hooks leave for other commands: when they last came, and whose a call of one of our tools is. It can be lost. */
public record HookTraces(Path home) {
    private record Arrival(String session) {}

    /** Returns when a harness last started a session or sent a prompt, within the last 30 days. */
    public Optional<Instant> lastArrival(String harness) throws IOException {
        return newest("seen-" + harness + "+*.json")
                .map(file -> Instant.ofEpochMilli(file.toFile().lastModified()));
    }

    /** Returns the record of what was given to the session that last sent a prompt from a directory. */
    public Optional<Path> latestContextRecord(Path directory) throws IOException {
        return newest("seen-*+" + digest(directory) + ".json")
                .flatMap(file -> read(file, Arrival.class))
                .map(arrival -> contextRecord(arrival.session()));
    }

    public Path contextRecord(String sessionId) {
        return new HookState(home, sessionId).contextRecord();
    }

    /** Returns the session of a call that a hook has announced, once. */
    public Optional<SessionHeader> takeCaller(String callId) throws IOException {
        Optional<SessionHeader> caller = read(callFile(callId), SessionHeader.class);
        Files.deleteIfExists(callFile(callId));
        return caller;
    }

    void noteArrival(String harness, SessionHeader session) throws IOException {
        write(
                folder().resolve("seen-" + (SafeNames.isValid(harness) ? harness : "unnamed") + "+"
                        + digest(session.workingDirectory()) + ".json"),
                new Arrival(session.id()));
    }

    void noteCaller(String callId, SessionHeader session) throws IOException {
        write(callFile(callId), session);
    }

    private Optional<Path> newest(String glob) throws IOException {
        if (!Files.isDirectory(folder())) {
            return Optional.empty();
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder(), glob)) {
            return StreamSupport.stream(files.spliterator(), /* parallel= */ false)
                    .max(Comparator.comparingLong(file -> file.toFile().lastModified()));
        }
    }

    // Without waiting for the disk, since the user waits for the hook.
    private static void write(Path file, Object value) throws IOException {
        DurableFiles.createParent(file);
        Files.write(file, VersionedJson.encode(value));
    }

    private static <T> Optional<T> read(Path file, Class<T> type) {
        try {
            return Optional.of(VersionedJson.read(file, type));
        } catch (IOException | JacksonException absentOrHalfWritten) {
            return Optional.empty();
        }
    }

    private Path callFile(String callId) {
        return folder().resolve("call+" + UUID.nameUUIDFromBytes(callId.getBytes(UTF_8)) + ".json");
    }

    private static String digest(Path directory) throws IOException {
        return UUID.nameUUIDFromBytes(directory.toFile().getCanonicalPath().getBytes(UTF_8))
                .toString();
    }

    private Path folder() {
        return home.resolve("data/host/hooks");
    }
}
