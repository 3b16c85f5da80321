package dev.gearloop.core.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionLogTest {
    private static final SessionLog.Line LINE =
            SessionLog.Line.of(Message.of("turn", Message.Role.USER, "Hello", Instant.EPOCH));

    private SessionLog log;

    @BeforeEach
    void create(@TempDir Path home) throws IOException {
        log = new SessionFolder(home, problem -> {}).log("main");
        log.create(SessionHeader.main("main", home));
    }

    @Test
    void interruptDoesNotLoseALine() throws IOException {
        Thread.currentThread().interrupt();
        List<SessionLog.Line> saved = log.append(LINE);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(saved).containsExactly(LINE);
    }

    @Test
    void lateLineDoesNotBringBackAStoppedSession() throws IOException {
        Files.delete(log.file());

        assertThatIOException().isThrownBy(() -> log.append(LINE)).withMessageContaining("stopped");
        assertThat(log.file()).doesNotExist();
    }
}
