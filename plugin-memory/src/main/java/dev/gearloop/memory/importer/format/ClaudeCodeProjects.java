package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.JsonRecord;
import dev.gearloop.memory.importer.source.JsonRecords;
import dev.gearloop.memory.importer.source.Source;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Knows the folders in {@code ~/.claude/projects}, where each project has its transcripts and a folder of memories. */
public final class ClaudeCodeProjects {
    private ClaudeCodeProjects() {}

    public static boolean isMemoryFolder(Path folder, Format format) {
        return folder.endsWith("memory") && (format == Format.CLAUDE_CODE || Files.exists(folder.resolve("MEMORY.md")));
    }

    /** Returns whether a project's folder is named after a working directory, which it spells with dashes. */
    public static boolean isNamedAfterAFolder(Path project) {
        return String.valueOf(project.getFileName()).startsWith("-");
    }

    public static boolean isNamedAfter(Path project, Path directory) {
        return project.endsWith(directory.toString().replaceAll("[^A-Za-z0-9]", "-"));
    }

    /** Finds a project's working directory in its transcripts. */
    public static Optional<Path> recordedFolder(Path project) throws IOException {
        try (DirectoryStream<Path> transcripts = Files.newDirectoryStream(project, "*.jsonl")) {
            for (Path transcript : transcripts) {
                Optional<JsonRecord> line = JsonRecords.first(
                        Source.of(transcript, "transcript.jsonl"),
                        record -> record.field("cwd").isString());
                if (line.isPresent()) {
                    return line.get().folder("cwd");
                }
            }
        }
        return Optional.empty();
    }
}
