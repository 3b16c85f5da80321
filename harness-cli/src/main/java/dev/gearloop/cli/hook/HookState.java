package dev.gearloop.cli.hook;

import dev.gearloop.api.Turn;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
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
import tools.jackson.databind.JsonNode;

/** What one session's hooks hand each other: the context that was given, and the prompt that waits for its reply. */
record HookState(Path home, String sessionId) {
    private static final int VERSION = 1;
    private static final Duration KEPT = Duration.ofDays(30);

    Path contextRecord() {
        return folder().resolve(SessionFolder.fileName(sessionId) + ".context.json");
    }

    void keepPrompt(String prompt) throws IOException {
        DurableFiles.replace(
                promptFile(),
                Json.MAPPER.writeValueAsBytes(Json.MAPPER
                        .createObjectNode()
                        .put("version", VERSION)
                        .put("turn", UUID.randomUUID().toString())
                        .put("at", System.currentTimeMillis())
                        .put("prompt", prompt)));
    }

    /** Returns the turn so far. */
    Optional<Turn> prompt() throws IOException {
        if (!Files.exists(promptFile())) {
            return Optional.empty();
        }
        try {
            JsonNode saved = Json.MAPPER.readTree(promptFile());
            if (saved.required("version").asInt() > VERSION) {
                throw new IOException(promptFile() + " was written by a newer Gearloop");
            }
            return Optional.of(new Turn(
                    saved.required("turn").asString(),
                    List.of(new Turn.Message(
                            Turn.Speaker.USER,
                            saved.required("prompt").asString(),
                            Instant.ofEpochMilli(saved.required("at").asLong())))));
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
