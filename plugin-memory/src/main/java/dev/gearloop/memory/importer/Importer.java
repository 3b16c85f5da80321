package dev.gearloop.memory.importer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Redactor;
import dev.gearloop.memory.entry.SourceNames;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.importer.format.Formats;
import dev.gearloop.memory.importer.notes.KnownNotes;
import dev.gearloop.memory.importer.notes.NoteImport;
import dev.gearloop.memory.importer.notes.NoteReader;
import dev.gearloop.memory.importer.notes.OverruledLines;
import dev.gearloop.memory.importer.run.Destinations;
import dev.gearloop.memory.importer.run.ImportReport;
import dev.gearloop.memory.importer.run.LatestImport;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.importer.run.Progress;
import dev.gearloop.memory.importer.run.Tally;
import dev.gearloop.memory.importer.source.SourceFolder;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.memory.workspace.WriteScope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Imports a file or a folder. One import runs at a time, across processes. */
public final class Importer {
    private static final int MAX_CAUSES_IN_ERROR = 5;

    /**
     * What to import, and where to.
     *
     * @param notesOnly whether a folder's histories are left alone
     */
    public record Request(Path path, Format format, WriteScope scope, boolean dryRun, boolean notesOnly) {
        boolean isNote(String name) {
            return switch (format) {
                case MARKDOWN -> true;
                case AUTO, CLAUDE_CODE -> SourceNames.isNote(name);
                default -> false;
            };
        }

        boolean wantsInFolder(String name) {
            String histories = notesOnly ? "" : "|jsonl|json|db";
            String extensions = switch (format) {
                case MARKDOWN -> SourceNames.NOTE_EXTENSIONS;
                case AUTO, CLAUDE_CODE -> "md|markdown" + histories;
                default -> "jsonl|json|db";
            };
            return name.matches("(?is).*\\.(" + extensions + ")");
        }
    }

    private final PluginContext context;
    private final EntryStore store;
    private final EntryRetriever retriever;
    private final Workspaces workspaces;

    public Importer(PluginContext context, EntryStore store, EntryRetriever retriever, Workspaces workspaces) {
        this.context = context;
        this.store = store;
        this.retriever = retriever;
        this.workspaces = workspaces;
    }

    /** Imports what the user asks for. It is an error if nothing of it can be read. */
    public ImportReport run(Access access, Request request, Progress progress) throws IOException {
        Destinations destinations = destinations(access, request);
        SourceFolder folder = find(request);
        LatestImport.Work work = listener -> runWhole(folder, request, destinations, listener);
        return request.dryRun()
                ? work.run(progress)
                : new LatestImport(context)
                        .follow(request.path(), access.partitionToWrite(request.scope()), progress, work);
    }

    private ImportReport runWhole(SourceFolder folder, Request request, Destinations destinations, Progress progress)
            throws IOException {
        ImportReport report = run(folder, request, destinations, progress);
        if (report.imported() + report.skipped() + report.retired() == 0) {
            throw nothingImported(request.path(), report);
        }
        if (!request.dryRun()) {
            progress.report(
                    report.imported() + report.retired() + report.skipped(),
                    "Indexing " + report.imported() + " entries");
            retriever.persist();
        }
        return report;
    }

    /** Imports notes again if any has changed. Otherwise it reads none, and waits for no other import. */
    Optional<ImportReport> catchUp(Access access, Request request, Progress progress) throws IOException {
        Destinations destinations = destinations(access, request);
        SourceFolder folder = find(request);
        if (folder.files().isEmpty()) {
            throw new ToolException("not_found", request.path() + " holds no notes");
        }
        retriever.refresh();
        OverruledLines overruled = new OverruledLines(new PendingWrites(store, retriever, /* dryRun= */ true));
        return new KnownNotes(context, destinations.wanted()).isUpToDate(folder, overruled)
                ? Optional.empty()
                : Optional.of(run(folder, request, destinations, progress));
    }

    private Destinations destinations(Access access, Request request) {
        access.requireUnconfined();
        return new Destinations(workspaces, access, access.partitionToWrite(request.scope()));
    }

    private SourceFolder find(Request request) throws IOException {
        Path path = request.path();
        if (path.startsWith(context.memoryRoot()) || context.memoryRoot().startsWith(path)) {
            throw new ToolException(
                    "invalid_input", path + " holds the memory store, or is part of it; name the files to import");
        }
        return SourceFolder.of(path, request::wantsInFolder);
    }

    private ImportReport run(SourceFolder folder, Request request, Destinations destinations, Progress progress)
            throws IOException {
        Map<Boolean, List<SourceFolder.File>> files =
                folder.files().stream().collect(Collectors.partitioningBy(file -> request.isNote(file.name())));
        Tally tally = new Tally(progress);
        Redactor redactor = new Redactor(context::withoutSecrets);
        try (PathLock ignored = context.lockOnThisMachine(context.dataFolder().resolve("import"))) {
            retriever.refresh();
            PendingWrites writes = new PendingWrites(store, retriever, request.dryRun());
            List<SourceFolder.File> notes = requireNonNull(files.get(true));
            // A folder without any note may just not be mounted, so it retires nothing.
            if (!notes.isEmpty()) {
                KnownNotes known = new KnownNotes(context, destinations.wanted());
                NoteReader reader = new NoteReader(
                        request.format(),
                        destinations,
                        redactor,
                        context.clock().getZone());
                new NoteImport(known, reader, writes, tally, context.clock())
                        .run(new SourceFolder(folder.root(), folder.isWhole(), notes, Map.of()));
                writes.finish();
                if (!request.dryRun()) {
                    known.save();
                }
            }
            HistoryImport histories = new HistoryImport(request.format(), destinations, redactor, writes, tally);
            for (SourceFolder.File file : requireNonNull(files.get(false))) {
                histories.read(file, folder.isWhole());
            }
            writes.finish();
        }
        folder.passedOver().forEach(tally::unused);
        return tally.report(request.dryRun());
    }

    private static ToolException nothingImported(Path path, ImportReport report) {
        Stream<String> unused = report.unusedFiles().stream().map(file -> file.file() + ": " + file.reason());
        String causes = (report.problems().isEmpty() ? unused : report.problems().stream())
                .limit(MAX_CAUSES_IN_ERROR)
                .collect(joining("; "));
        return new ToolException(
                "invalid_input",
                "Nothing could be imported: " + (causes.isEmpty() ? path + " holds no file" : causes) + ". "
                        + Formats.KNOWN);
    }
}
