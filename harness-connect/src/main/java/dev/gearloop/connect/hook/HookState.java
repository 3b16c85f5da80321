package dev.gearloop.connect.hook;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Turn;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.VersionedJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** What one session's hooks hand each other: the context that was given, and the prompt that waits for its reply. */
record HookState(Path home, String sessionId) {
    private static final Duration KEPT = Duration.ofDays(30);

    private static final int MAX_TEXT = 100_000;

    /**
     * A turn that has begun. Its texts are redacted, and are empty if they must not be kept.
     *
     * @param at the prompt's time, in milliseconds since 1970
     * @param provenance of the strictest place that the turn has touched; release 0.1.0 did not record it
     * @param mainSession the id of the session that it is part of, which for a subagent is not its own
     */
    record PendingTurn(
            @JsonProperty(required = true) String turn,
            @JsonProperty(required = true) long at,
            @JsonProperty(required = true) String prompt,
            @Nullable String reply,
            @Nullable Provenance provenance,
            @Nullable String mainSession) {
        static PendingTurn begin(String prompt, Provenance provenance, String mainSession) {
            return new PendingTurn(
                    UUID.randomUUID().toString(),
                    System.currentTimeMillis(),
                    keepable(prompt, provenance),
                    /* reply= */ null,
                    provenance,
                    mainSession);
        }

        /** Returns the turn with a reply, if there is one, and with the stricter of its own place and another. */
        PendingTurn end(String newReply, Provenance here, UnaryOperator<Provenance> applyRules) {
            Provenance began = provenance == null ? here : applyRules.apply(provenance);
            Provenance strictest = here.retention().compareTo(began.retention()) > 0 ? here : began;
            String latest = newReply.isBlank() ? requireNonNullElse(reply, "") : newReply;
            return new PendingTurn(
                    turn, at, keepable(prompt, strictest), keepable(latest, strictest), strictest, mainSession);
        }

        Turn toTurn() {
            Stream<Turn.Message> messages = Stream.of(
                    new Turn.Message(Turn.Speaker.USER, prompt, Instant.ofEpochMilli(at)),
                    new Turn.Message(Turn.Speaker.ASSISTANT, requireNonNullElse(reply, ""), Instant.now()));
            return new Turn(
                    turn, messages.filter(message -> !message.text().isBlank()).toList());
        }

        private static String keepable(String text, Provenance provenance) {
            return provenance.retention() == Retention.NONE
                    ? ""
                    : Redaction.ofEnds(text, MAX_TEXT).text();
        }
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

    void dropPending() throws IOException {
        Files.deleteIfExists(promptFile());
    }

    /** Drops the prompts of this session's subagents. No event may ever end their turns. */
    void dropThoseOfSubagents() throws IOException {
        if (!Files.isDirectory(folder())) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder(), "*.prompt.json")) {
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
        return folder().resolve(SessionFolder.fileName(sessionId) + ".prompt.json");
    }

    private Path folder() {
        return home.resolve("data/host/hooks");
    }
}
