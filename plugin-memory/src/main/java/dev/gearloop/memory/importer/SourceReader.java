package dev.gearloop.memory.importer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.importer.format.ImportItem;
import dev.gearloop.memory.importer.format.JsonLine;
import dev.gearloop.memory.importer.format.LineFormats;
import dev.gearloop.memory.importer.format.MarkdownNotes;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the items of a file or a folder, one after another. */
final class SourceReader {
    private static final int MAX_FILES = 50_000;
    private static final int MAX_DEPTH = 12;
    private static final int LINES_SEARCHED_FOR_FOLDER = 50;

    private final Format format;
    private final Sink sink;

    SourceReader(Format format, Sink sink) {
        this.format = format;
        this.sink = sink;
    }

    /** Takes what is read. */
    interface Sink {
        /** Takes an item from a file in {@code folder}. */
        void accept(ImportItem item, Path folder) throws IOException;

        void problem(String where, String what);

        void redacted(int secrets);

        /** Returns whether a Claude Code project whose folder is not recorded may go to the caller's workspace. */
        boolean mayAssume(String project);
    }

    void read(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            if (!Files.isRegularFile(path)) {
                throw new ToolException(
                        "not_found", path + (Files.exists(path) ? " is not a file or a folder" : " does not exist"));
            }
            readFile(path, String.valueOf(path.getFileName()));
            return;
        }
        List<Path> files = files(path.toRealPath());
        if (files.isEmpty()) {
            throw new ToolException("invalid_input", path + " holds no .md or .jsonl file");
        }
        if (files.size() > MAX_FILES) {
            throw new ToolException("invalid_input", path + " holds more than the limit of 50,000 files");
        }
        for (Path file : files) {
            readFile(file, path.toRealPath().relativize(file).toString());
        }
    }

    private List<Path> files(Path folder) throws IOException {
        String wanted = switch (format) {
            case MARKDOWN -> "md|markdown|txt";
            case AUTO, CLAUDE_CODE -> "md|markdown|jsonl";
            default -> "jsonl|json";
        };
        // Hidden folders and node_modules hold nobody's notes.
        Pattern name = Pattern.compile("(?is)(?!(.*/)?(\\.|node_modules/)).*\\.(" + wanted + ")");
        try (Stream<Path> files = Files.find(folder, MAX_DEPTH, (file, attributes) -> attributes.isRegularFile())) {
            return files.filter(file -> name.matcher(
                                    folder.relativize(file).toString().replace('\\', '/'))
                            .matches())
                    .limit(MAX_FILES + 1)
                    .sorted()
                    .toList();
        }
    }

    private void readFile(Path file, String name) throws IOException {
        Instant changedAt = Files.getLastModifiedTime(file).toInstant();
        boolean mayBeNotes = format == Format.AUTO || format == Format.CLAUDE_CODE;
        if (format == Format.MARKDOWN || (mayBeNotes && name.matches("(?is).*\\.(md|markdown|txt)"))) {
            readNotes(file, name, changedAt);
        } else {
            readLines(file, name, changedAt);
        }
    }

    private void readLines(Path file, String name, Instant changedAt) throws IOException {
        try (LineReader lines = new LineReader(file)) {
            int number = 0;
            for (String line = lines.next(); line != null; line = lines.next()) {
                number++;
                if (line.isBlank()) {
                    continue;
                }
                try {
                    JsonLine json = parse(line, String.valueOf(file.getFileName()), changedAt);
                    for (ImportItem item : LineFormats.read(format, json)) {
                        sink.accept(item, requireNonNull(file.getParent()));
                    }
                } catch (JacksonException e) {
                    // The parser's own message may quote a secret.
                    sink.problem(
                            name + " line " + number, "it is not valid JSON; each line must hold one whole object");
                } catch (IllegalArgumentException e) {
                    sink.problem(name + " line " + number, String.valueOf(e.getMessage()));
                }
            }
        }
    }

    private void readNotes(Path file, String name, Instant changedAt) throws IOException {
        try (Reader in = LineReader.open(file)) {
            if (Files.size(file) > LineReader.MAX_LENGTH) {
                throw new IllegalArgumentException("it is larger than the limit of 8 MB for notes");
            }
            String text = org.apache.commons.io.IOUtils.toString(in);
            requireText(text);
            Path folder = requireNonNull(file.toAbsolutePath().getParent());
            boolean inClaudeMemory = folder.endsWith("memory")
                    && (format == Format.CLAUDE_CODE || Files.exists(folder.resolve("MEMORY.md")));
            Optional<Path> project =
                    inClaudeMemory ? workingDirectoryOf(requireNonNull(folder.getParent())) : Optional.empty();
            // Before it is cut up, because a private span can hold many paragraphs.
            Redaction clean = Redaction.of(text);
            sink.redacted(clean.count());
            for (ImportItem item : new MarkdownNotes(clean.text(), file, changedAt).items(inClaudeMemory)) {
                sink.accept(project.map(item::in).orElse(item), folder);
            }
        } catch (IllegalArgumentException e) {
            sink.problem(name, String.valueOf(e.getMessage()));
        }
    }

    /** Returns the folder that a Claude Code project is about, or nothing if the caller's own may be assumed. */
    private Optional<Path> workingDirectoryOf(Path project) throws IOException {
        Optional<Path> recorded = recordedFolder(project);
        String name = String.valueOf(project.getFileName());
        if (recorded.isEmpty() && name.startsWith("-") && !sink.mayAssume(name)) {
            throw new IllegalArgumentException(
                    "no transcript says which folder it belongs to, and a workspace rule may cover that; import it from that folder");
        }
        return recorded;
    }

    private static JsonLine parse(String line, String name, Instant changedAt) {
        if (line.length() > LineReader.MAX_LENGTH) {
            throw new IllegalArgumentException("it is longer than the limit of 8,000,000 characters");
        }
        JsonNode json = JsonMapper.shared().readTree(line.strip().replaceFirst("^\uFEFF", ""));
        requireText(line);
        return new JsonLine(json, name, changedAt);
    }

    /** Finds the working directory of a Claude Code project in its transcripts. */
    private static Optional<Path> recordedFolder(Path project) throws IOException {
        try (DirectoryStream<Path> transcripts = Files.newDirectoryStream(project, "*.jsonl")) {
            for (Path transcript : transcripts) {
                try (LineReader lines = new LineReader(transcript)) {
                    for (int number = 0; number < LINES_SEARCHED_FOR_FOLDER; number++) {
                        Optional<Path> folder = parse(requireNonNullElse(lines.next(), "{}"), "", Instant.EPOCH)
                                .folder();
                        if (folder.isPresent()) {
                            return folder;
                        }
                    }
                } catch (IllegalArgumentException | JacksonException unusable) {
                    // Another transcript may tell.
                }
            }
        }
        return Optional.empty();
    }

    private static void requireText(String text) {
        if (text.indexOf('\uFFFD') >= 0 || text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("it is not UTF-8 text; save the file as UTF-8");
        }
    }
}
