package dev.gearloop.connect.hook;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Turn;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** What one session's hooks hand each other: the context that was given, and the prompt that waits for its reply. */
record HookState(Path home, String sessionId) {
    private static final Duration KEPT = Duration.ofDays(30);

    /** A prompt, with its turn's id and its time in milliseconds since 1970. */
    private record PendingPrompt(
            @JsonProperty(required = true) String turn,
            @JsonProperty(required = true) long at,
            @JsonProperty(required = true) String prompt) {}

    Path contextRecord() {
        return folder().resolve(SessionFolder.fileName(sessionId) + ".context.json");
    }

    void keepPrompt(String prompt) throws IOException {
        PendingPrompt pending = new PendingPrompt(UUID.randomUUID().toString(), System.currentTimeMillis(), prompt);
        DurableFiles.replace(promptFile(), VersionedJson.encode(pending));
    }

    /** Returns the turn so far. */
    Optional<Turn> prompt() throws IOException {
        if (!Files.exists(promptFile())) {
            return Optional.empty();
        }
        try {
            PendingPrompt pending = VersionedJson.read(promptFile(), PendingPrompt.class);
            Turn.Message said =
                    new Turn.Message(Turn.Speaker.USER, pending.prompt(), Instant.ofEpochMilli(pending.at()));
            return Optional.of(new Turn(pending.turn(), List.of(said)));
        } catch (JacksonException e) {
            dropPrompt();
            throw new IOException(promptFile() + " was damaged, so one turn is not captured", e);
        }
    }

    void dropPrompt() throws IOException {
        Files.deleteIfExists(promptFile());
    }

    void removeOld() throws IOException {
        if (Files.isDirectory(folder())) {
            try (Stream<Path> files = Files.list(folder())) {
                for (Path file : files.filter(
                                file -> file.toFile().lastModified() < System.currentTimeMillis() - KEPT.toMillis())
                        .toList()) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    private Path promptFile() {
        return folder().resolve(SessionFolder.fileName(sessionId) + ".prompt.json");
    }

    private Path folder() {
        return home.resolve("data/host/hooks");
    }
}
