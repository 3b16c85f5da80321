package dev.gearloop.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.Cadence;
import dev.gearloop.api.PathLock;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** A cadence in a file of its own, which holds {@code v1} and the time of the last claim. */
record DiskCadence(Path file, Duration interval, Clock clock) implements Cadence {
    private static final String VERSION = "v1 ";

    @Override
    public boolean claim() throws IOException {
        if (!isDue()) {
            return false;
        }
        try (PathLock ignored = PathLocks.acquire(file)) {
            if (!isDue()) {
                return false;
            }
            DurableFiles.replace(file, (VERSION + clock.instant() + "\n").getBytes(UTF_8));
            return true;
        }
    }

    @Override
    public Optional<Instant> lastClaimed() throws IOException {
        try {
            String text = Files.readString(file).strip();
            if (text.matches("v\\d+ .*") && !text.startsWith(VERSION)) {
                throw new IOException(file + " was written by a newer Gearloop");
            }
            return Optional.of(Instant.parse(text.replace(VERSION, "")));
        } catch (NoSuchFileException | DateTimeParseException | CharacterCodingException neverOrDamaged) {
            // Running early is harmless, and the claim rewrites the file.
            return Optional.empty();
        }
    }

    // A claim from the future means that the clock was set back, and must not stop the work.
    private boolean isDue() throws IOException {
        Optional<Instant> last = lastClaimed();
        Instant now = clock.instant();
        return last.isEmpty()
                || last.get().isAfter(now)
                || !last.get().plus(interval).isAfter(now);
    }
}
