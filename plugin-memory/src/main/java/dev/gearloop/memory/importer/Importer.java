package dev.gearloop.memory.importer;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.memory.workspace.WriteScope;
import java.io.IOException;
import java.nio.file.Path;

/** Imports a file or a folder. One import runs at a time, across processes. */
public final class Importer {
    private static final int MAX_PROBLEMS_IN_ERROR = 3;

    /** What to import, and where to. */
    public record Request(Path path, Format format, WriteScope scope) {}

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

    public ImportReport run(Access access, Request request, ToolCall call) throws IOException {
        access.requireUnconfined();
        Partition wanted = access.partitionToWrite(request.scope());
        Path path = request.path();
        if (path.startsWith(context.memoryRoot()) || context.memoryRoot().startsWith(path)) {
            throw new ToolException(
                    "invalid_input", path + " holds the memory store, or is part of it; name the files to import");
        }
        ImportReport report;
        try (PathLock ignored = context.lock(context.dataFolder().resolve("import"))) {
            // The run compares its items with the entries as they are now, and never looks again.
            retriever.refresh();
            ImportRun run = new ImportRun(store, retriever, workspaces, access, wanted, call);
            new SourceReader(request.format(), run).read(path);
            report = run.finish();
            call.progress(report.imported() + report.skipped(), 0, "Indexing " + report.imported() + " entries");
            retriever.persist();
        }
        if (report.imported() + report.skipped() == 0 && report.failed() > 0) {
            String causes =
                    report.problems().stream().limit(MAX_PROBLEMS_IN_ERROR).collect(joining("; "));
            throw new ToolException("invalid_input", "Nothing could be imported: " + causes);
        }
        return report;
    }
}
