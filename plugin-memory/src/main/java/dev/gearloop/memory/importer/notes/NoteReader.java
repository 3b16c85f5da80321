package dev.gearloop.memory.importer.notes;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.entry.Redactor;
import dev.gearloop.memory.importer.format.ClaudeCodeProjects;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.importer.markdown.Note;
import dev.gearloop.memory.importer.markdown.NoteParser;
import dev.gearloop.memory.importer.run.Destinations;
import dev.gearloop.memory.importer.run.Tally;
import dev.gearloop.memory.importer.source.Source;
import dev.gearloop.memory.importer.source.SourceFolder;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Failures;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;

/** Reads a note's file, and tells where its entries go. It never writes to a note. */
public final class NoteReader {
    /**
     * A note that was read.
     *
     * @param source the path that its entries name
     * @param stamp from before it was read, so that an edit in between is seen next time
     */
    record Read(Note note, List<NoteLine> lines, String source, String stamp, Instant changedAt, int redacted) {}

    /** Takes each note that was read. */
    interface Handler {
        void accept(ChangedNote note, Read read) throws IOException;
    }

    private static final int NOTES_READ_AHEAD = 2;

    private final Format format;
    private final Destinations destinations;
    private final Redactor redactor;
    private final ZoneId zone;
    private final Map<Path, Optional<Path>> projects = new HashMap<>();

    public NoteReader(Format format, Destinations destinations, Redactor redactor, ZoneId zone) {
        this.redactor = redactor;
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

    /**
     * Reads notes in order, on a second thread, since that takes as long as storing them.
     *
     * @param onFailure takes the name of a note that cannot be read, and the cause
     */
    void readEach(List<ChangedNote> notes, Handler handler, BiConsumer<String, String> onFailure) throws IOException {
        ExecutorService thread = Executors.newSingleThreadExecutor(Threads.named("gearloop-memory-notes"));
        try {
            Deque<Future<Read>> ahead = new ArrayDeque<>();
            Iterator<ChangedNote> unread = notes.iterator();
            for (ChangedNote note : notes) {
                while (ahead.size() <= NOTES_READ_AHEAD && unread.hasNext()) {
                    ChangedNote next = unread.next();
                    ahead.add(thread.submit(() -> read(next)));
                }
                try {
                    handler.accept(note, ahead.pop().get());
                } catch (ExecutionException e) {
                    if (!(e.getCause() instanceof IOException || e.getCause() instanceof IllegalArgumentException)) {
                        throw new IllegalStateException(
                                "Cannot read " + note.file().name() + ": " + e.getCause(), e);
                    }
                    onFailure.accept(note.file().name(), Failures.explain((Exception) e.getCause()));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(Tally.CANCELLED);
        } finally {
            thread.shutdownNow();
        }
    }

    private Read read(ChangedNote changed) throws IOException {
        Path file = changed.file().path();
        String stamp = KnownNotes.stampOf(file);
        Source source = Source.of(file, changed.file().name());
        // Before it is cut up, because a private span can hold many paragraphs.
        Redaction clean = redactor.redact(source.text());
        boolean isMemory = ClaudeCodeProjects.isMemoryFolder(source.folder(), format);
        String name = Redaction.of(isMemory ? source.fileName() : source.name()).text();
        NoteParser parser = new NoteParser(name, clean.text(), zone);
        String path = changed.before().map(KnownNotes.Known::source).orElse(name);
        Note note = (isMemory ? claudeMemory(parser, file) : parser.note())
                .withoutContext(changed.erased())
                .withoutContext(changed.overruled().parentsIn(path));
        return new Read(
                note,
                NoteLine.allOf(note, path, changed.target().partition()),
                path,
                stamp + changed.overruled().stampOf(path),
                source.changedAt(),
                clean.count());
    }

    private static Note claudeMemory(NoteParser parser, Path file) {
        return String.valueOf(file.getFileName()).equalsIgnoreCase("MEMORY.md")
                ? parser.claudeIndex(link -> Files.exists(file.resolveSibling(link)))
                : parser.claudeMemory();
    }
}
