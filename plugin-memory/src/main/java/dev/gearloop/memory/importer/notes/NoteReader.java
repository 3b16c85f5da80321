package dev.gearloop.memory.importer.notes;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.importer.format.ClaudeCodeProjects;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.importer.markdown.Note;
import dev.gearloop.memory.importer.markdown.NoteParser;
import dev.gearloop.memory.importer.run.Destinations;
import dev.gearloop.memory.importer.source.Source;
import dev.gearloop.memory.importer.source.SourceFolder;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Reads a note's file, and tells where its entries go. It never writes to a note. */
public final class NoteReader {
    /**
     * A note that was read.
     *
     * @param name the path that its entries name, unless it is known by another already
     */
    record Read(Note note, String name, Instant changedAt, int redacted) {}

    private final Format format;
    private final Destinations destinations;
    private final ZoneId zone;
    private final Map<Path, Optional<Path>> projects = new HashMap<>();

    public NoteReader(Format format, Destinations destinations, ZoneId zone) {
        this.format = format;
        this.destinations = destinations;
        this.zone = zone;
    }

    /** Returns the workspace whose rules apply. It throws {@link IllegalArgumentException} if that cannot be told. */
    Access owner(SourceFolder.File file) throws IOException {
        Path folder = requireNonNull(file.path().getParent());
        Path project = folder.getParent();
        if (project == null || !ClaudeCodeProjects.isMemoryFolder(folder, format)) {
            return destinations.owner(Optional.empty(), folder);
        }
        if (!projects.containsKey(project)) {
            projects.put(project, ClaudeCodeProjects.recordedFolder(project));
        }
        Optional<Path> recorded = requireNonNull(projects.get(project));
        if (recorded.isEmpty() && ClaudeCodeProjects.isNamedAfterAFolder(project)) {
            destinations.assumeFolder(directory -> ClaudeCodeProjects.isNamedAfter(project, directory));
        }
        return destinations.owner(recorded, folder);
    }

    Destinations.Target target(Access owner) {
        return destinations.target(owner);
    }

    /** It throws {@link IllegalArgumentException} if the file is too large, or no text. */
    Read read(SourceFolder.File file) throws IOException {
        Source source = Source.of(file.path(), file.name());
        // Before it is cut up, because a private span can hold many paragraphs.
        Redaction clean = Redaction.of(source.text());
        boolean isMemory = ClaudeCodeProjects.isMemoryFolder(source.folder(), format);
        String name = Redaction.of(isMemory ? source.fileName() : source.name()).text();
        NoteParser parser = new NoteParser(name, clean.text(), zone);
        Note note = !isMemory
                ? parser.note()
                : source.fileName().equalsIgnoreCase("MEMORY.md")
                        ? parser.claudeIndex(link -> Files.exists(file.path().resolveSibling(link)))
                        : parser.claudeMemory();
        return new Read(note, name, source.changedAt(), clean.count());
    }
}
