package dev.gearloop.memory.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.Json;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/**
 * What the latest prompts of all harnesses on this machine were given. It holds no text, so that an erasure need not reach
 * it: a prompt is shown from its episode, if that was kept.
 */
public final class PromptLog {
    private static final int MAX_BYTES = 128 * 1024;
    private static final int COMPARED_LENGTH = 40;
    // Enough to tell neighbouring prompts apart, and too few to guess one by.
    private static final int CHECK_VALUES = 1024;

    /**
     * One prompt.
     *
     * @param check see {@link #check(String)}
     * @param reasons why each entry was given, by its id
     */
    public record Line(
            Instant at, String session, String harness, Partition partition, int check, Map<String, String> reasons) {
        public boolean mayBeOf(Entry episode) {
            return check == PromptLog.check(episode.text());
        }
    }

    private final PluginContext context;

    public PromptLog(PluginContext context) {
        this.context = context;
    }

    /** The user is waiting, so nothing is flushed, and a failure costs only this line. */
    void add(Instant at, String sessionId, Access access, String prompt, Map<String, String> reasons) {
        Line line = new Line(
                at,
                Entry.sessionTag(sessionId),
                access.harness(),
                access.workspace(),
                check(Redaction.of(Texts.shorten(prompt.strip(), 10 * COMPARED_LENGTH))
                        .text()),
                reasons);
        try {
            if (file().toFile().length() > MAX_BYTES) {
                Files.move(file(), olderFile(), StandardCopyOption.REPLACE_EXISTING);
            }
            try (OutputStream out = new FileOutputStream(file().toFile(), /* append= */ true)) {
                out.write(("\n" + Json.MAPPER.writeValueAsString(line)).getBytes(UTF_8));
            }
            context.panelsChanged();
        } catch (IOException e) {
            context.logger()
                    .log(
                            System.Logger.Level.WARNING,
                            "A prompt is missing from the recent ones: " + Failures.explain(e));
        }
    }

    /** Returns the latest prompts that a session may know of, the latest first. */
    public List<Line> latest(Access access, int limit) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : List.of(olderFile(), file())) {
            if (Files.exists(file)) {
                new String(DurableFiles.read(file), UTF_8)
                        .lines()
                        .filter(line -> !line.isBlank())
                        .forEach(lines::add);
            }
        }
        Collections.reverse(lines);
        return lines.stream()
                .flatMap(line -> parse(line).stream())
                .filter(line -> access.reaches(line.partition()))
                .limit(limit)
                .toList();
    }

    private static Optional<Line> parse(String line) {
        try {
            return Optional.of(Json.MAPPER.readValue(line, Line.class));
        } catch (JacksonException cutOffByACrash) {
            return Optional.empty();
        }
    }

    private static int check(String text) {
        return Math.floorMod(Texts.oneLine(text, COMPARED_LENGTH).hashCode(), CHECK_VALUES);
    }

    private Path file() {
        return context.dataFolder().resolve("prompts.jsonl");
    }

    private Path olderFile() {
        return context.dataFolder().resolve("prompts.1.jsonl");
    }
}
