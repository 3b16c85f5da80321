package dev.gearloop.connect.hook;

import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.VersionedJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** What one session's hooks hand each other: the context that was given, and the prompt that waits for its reply. */
record HookState(Path home, String sessionId) {
    static final String PROMPT_SUFFIX = ".prompt.json";

    private static final Duration KEPT = Duration.ofDays(30);

    /**
     * What a session's last turn leaves for the next.
     *
     * @param scheduled digests of the prompts that the harness has scheduled for itself
     * @param closed whether more replies to that turn, which come without a prompt, must not be kept
     */
    record LastTurn(Set<String> scheduled, boolean closed) {
        static final LastTurn ORDINARY = new LastTurn(Set.of(), /* closed= */ false);
    }

    void save(PendingTurn turn) throws IOException {
        DurableFiles.replace(promptFile(), VersionedJson.encode(turn));
    }

    Optional<PendingTurn> pending() throws IOException {
        if (!Files.exists(promptFile())) {
            return Optional.empty();
        }
        try {
            return Optional.of(VersionedJson.read(promptFile(), PendingTurn.class));
        } catch (JacksonException e) {
            dropPending();
            throw new IOException(promptFile() + " was damaged, so one turn is not captured", e);
        }
    }

    boolean hasPending() {
        return Files.exists(promptFile());
    }

    void dropPending() throws IOException {
        Files.deleteIfExists(promptFile());
    }

    LastTurn lastTurn() throws IOException {
        try {
            return Files.exists(lastTurnFile())
                    ? VersionedJson.read(lastTurnFile(), LastTurn.class)
                    : LastTurn.ORDINARY;
        } catch (JacksonException damaged) {
            return new LastTurn(Set.of(), /* closed= */ true);
        }
    }

    void saveLastTurn(LastTurn last) throws IOException {
        if (last.equals(LastTurn.ORDINARY)) {
            Files.deleteIfExists(lastTurnFile());
        } else if (!last.equals(lastTurn())) {
            DurableFiles.replace(lastTurnFile(), VersionedJson.encode(last));
        }
    }

    /** Drops the prompts of this session's subagents. No event may ever end their turns. */
    void dropThoseOfSubagents() throws IOException {
        if (!Files.isDirectory(folder())) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(
                folder(), SessionFolder.fileName(sessionId + "/").replaceFirst("\\+.*", "") + "*" + PROMPT_SUFFIX)) {
            for (Path file : files) {
                try {
                    if (!file.equals(promptFile())
                            && sessionId.equals(
                                    VersionedJson.read(file, PendingTurn.class).mainSession())) {
                        Files.deleteIfExists(file);
                    }
                } catch (FileNotFoundException | JacksonException anotherSessions) {
                    // That session's own hook has just ended the turn, or will report the damage.
                }
            }
        }
    }

    Path contextRecord() {
        return folder().resolve(SessionFolder.fileName(sessionId) + ".context.json");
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
        return folder().resolve(SessionFolder.fileName(sessionId) + PROMPT_SUFFIX);
    }

    private Path lastTurnFile() {
        return folder().resolve(SessionFolder.fileName(sessionId) + ".last.json");
    }

    private Path folder() {
        return folderIn(home);
    }

    static Path folderIn(Path home) {
        return home.resolve("data/host/hooks");
    }
}
