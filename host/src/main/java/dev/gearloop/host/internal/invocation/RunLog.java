package dev.gearloop.host.internal.invocation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Redaction;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.text.MessageFormat;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One plugin's log: a line per record, rolled over to one older file at 1 MB. */
public final class RunLog implements System.Logger {
    private static final long MAX_BYTES = 1024 * 1024;
    private static final int MAX_RECORD_LENGTH = 16_000;

    private final String name;
    private final Path file;
    private final UnaryOperator<String> mask;
    private final Clock clock;
    private final Consumer<String> problems;
    private boolean failureReported;

    RunLog(String name, Path file, UnaryOperator<String> mask, Clock clock, Consumer<String> problems) {
        this.name = name;
        this.file = file;
        this.mask = mask;
        this.clock = clock;
        this.problems = problems;
    }

    public Path file() {
        return file;
    }

    public String mask(String text) {
        return mask.apply(text);
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public boolean isLoggable(System.Logger.Level level) {
        return level.getSeverity() >= System.Logger.Level.INFO.getSeverity();
    }

    @Override
    public void log(
            System.Logger.Level level,
            @Nullable ResourceBundle bundle,
            @Nullable String message,
            @Nullable Throwable thrown) {
        if (isLoggable(level)) {
            String text = mask(
                    thrown == null ? String.valueOf(message) : message + "\n" + ExceptionUtils.getStackTrace(thrown));
            // Indented, so that no text can pass for a record of its own.
            String body =
                    Redaction.ofEnds(text.strip(), MAX_RECORD_LENGTH).text().replaceAll("\\R", "\n\t");
            append(clock.instant().truncatedTo(ChronoUnit.MILLIS) + " " + level + " " + body + "\n");
        }
    }

    @Override
    public void log(
            System.Logger.Level level,
            @Nullable ResourceBundle bundle,
            @Nullable String format,
            Object @Nullable ... parameters) {
        boolean plain = format == null || parameters == null || parameters.length == 0;
        log(level, bundle, plain ? format : new MessageFormat(format, Locale.ROOT).format(parameters), (Throwable)
                null);
    }

    private synchronized void append(String line) {
        try {
            DurableFiles.createParent(file);
            if (file.toFile().length() > MAX_BYTES) {
                Files.move(file, file.resolveSibling(file.getFileName() + ".1"), StandardCopyOption.REPLACE_EXISTING);
            }
            try (OutputStream out = new FileOutputStream(file.toFile(), /* append= */ true)) {
                out.write(line.getBytes(UTF_8));
            }
        } catch (IOException e) {
            if (!failureReported) {
                failureReported = true;
                problems.accept("Cannot write the log " + file + ": " + e.getMessage());
            }
        }
    }
}
