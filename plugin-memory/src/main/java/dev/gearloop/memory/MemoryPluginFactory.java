package dev.gearloop.memory;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.ProposedSettings;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.browse.Browser;
import dev.gearloop.memory.browse.RecallReview;
import dev.gearloop.memory.capture.Backfill;
import dev.gearloop.memory.capture.Capture;
import dev.gearloop.memory.capture.IngestQueue;
import dev.gearloop.memory.capture.LiveCapture;
import dev.gearloop.memory.capture.QueueRules;
import dev.gearloop.memory.embed.EntryEmbedder;
import dev.gearloop.memory.embed.QueryEmbedder;
import dev.gearloop.memory.entry.Redactor;
import dev.gearloop.memory.erase.DerivedCopies;
import dev.gearloop.memory.erase.Eraser;
import dev.gearloop.memory.erase.plan.ErasurePlanner;
import dev.gearloop.memory.exporter.Exporter;
import dev.gearloop.memory.importer.FollowedFolders;
import dev.gearloop.memory.importer.Importer;
import dev.gearloop.memory.importer.run.LatestImport;
import dev.gearloop.memory.index.LuceneRetriever;
import dev.gearloop.memory.learn.Consolidation;
import dev.gearloop.memory.learn.FactExtraction;
import dev.gearloop.memory.learn.OverlapMerger;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.model.ModelFallback;
import dev.gearloop.memory.panel.EntriesPage;
import dev.gearloop.memory.panel.EntryPage;
import dev.gearloop.memory.panel.PanelTool;
import dev.gearloop.memory.panel.RecallPage;
import dev.gearloop.memory.panel.StatusPage;
import dev.gearloop.memory.recall.PromptLog;
import dev.gearloop.memory.recall.PromptRecall;
import dev.gearloop.memory.recall.Recall;
import dev.gearloop.memory.remember.DuplicateMerger;
import dev.gearloop.memory.remember.EntryEditor;
import dev.gearloop.memory.remember.EntryWriter;
import dev.gearloop.memory.remember.Remember;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.search.Archive;
import dev.gearloop.memory.search.EntryLookup;
import dev.gearloop.memory.search.Reranker;
import dev.gearloop.memory.search.Search;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.status.Health;
import dev.gearloop.memory.status.Overview;
import dev.gearloop.memory.status.SearchStatus;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.sync.DebouncedCommitter;
import dev.gearloop.memory.sync.RemoteCheck;
import dev.gearloop.memory.sync.SyncStatus;
import dev.gearloop.memory.tools.EntryTools;
import dev.gearloop.memory.tools.EraseTool;
import dev.gearloop.memory.tools.ExplainTool;
import dev.gearloop.memory.tools.FollowTool;
import dev.gearloop.memory.tools.Handlers;
import dev.gearloop.memory.tools.MapTool;
import dev.gearloop.memory.tools.QueueTools;
import dev.gearloop.memory.tools.RememberTool;
import dev.gearloop.memory.tools.SearchTool;
import dev.gearloop.memory.tools.StatusTool;
import dev.gearloop.memory.tools.SyncTool;
import dev.gearloop.memory.tools.TransferTools;
import dev.gearloop.memory.tools.WorkingTool;
import dev.gearloop.memory.tools.WorkspaceTool;
import dev.gearloop.memory.working.Goals;
import dev.gearloop.memory.workspace.WorkspaceDirectory;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Wires memory together. Only this class and {@link Storage} choose the store and the retriever. Found by {@code ServiceLoader}. */
public final class MemoryPluginFactory implements PluginFactory {
    @Override
    public String id() {
        return "memory";
    }

    @Override
    public Optional<Class<? extends Record>> settingsType() {
        return Optional.of(MemorySettings.class);
    }

    @Override
    public boolean hasRetentionRules() {
        return true;
    }

    @Override
    public void checkSettings(ProposedSettings proposed) {
        RemoteCheck.requireAddress(proposed.settings(MemorySettings.class));
    }

    @Override
    public String testSettings(ProposedSettings proposed) {
        try {
            return RemoteCheck.reach(proposed.settings(MemorySettings.class), proposed.environment());
        } catch (IOException e) {
            throw new ToolException("sync_failed", "The remote cannot be tested: " + Failures.explain(e), e);
        }
    }

    @Override
    public Plugin create(PluginContext context) {
        MemorySettings settings = context.settings(MemorySettings.class);
        Clock clock = context.clock();

        // Storage and search.
        Storage storage = Storage.of(context, settings);
        EntryStore store = storage.entries();
        EntryRetriever retriever = new LuceneRetriever(context, store);

        // What several use cases share.
        PassLog passLog = new PassLog(context);
        ModelFallback models = new ModelFallback(context, settings);
        Workspaces workspaces = new Workspaces(context, settings.workspaceRules(), store.workspaces());
        EntryWriter writer = new EntryWriter(store, retriever);
        EntryLookup lookup = new EntryLookup(store, retriever);
        Archive archive = new Archive(context, retriever, settings.archiveAfterDays());
        EntryEmbedder embedder = new EntryEmbedder(context, retriever, workspaces);
        QueryEmbedder queries = new QueryEmbedder(context, retriever.analyzer());
        IngestQueue queue = new IngestQueue(storage.jobs(), store, clock);

        SyncStatus syncStatus = new SyncStatus(context, passLog, settings);

        // The use cases.
        EntryEditor editor = new EntryEditor(writer, lookup, retriever, clock);
        Redactor redactor = new Redactor(context::withoutSecrets);
        Remember remember = new Remember(writer, editor, lookup, retriever, redactor, clock);
        Search search = new Search(retriever, archive, new Reranker(models), queries, clock);
        PromptRecall prompts = new PromptRecall(retriever, archive, queries, clock);
        PromptLog promptLog = new PromptLog(context);
        Recall recall = new Recall(workspaces, retriever, archive, prompts, promptLog, syncStatus, settings, clock);
        Capture capture = new Capture(writer, retriever, queue);
        Backfill backfill = new Backfill(context, workspaces, capture);
        LiveCapture liveCapture = new LiveCapture(context.dataFolder(), workspaces, capture, backfill, settings);
        FactExtraction extraction = new FactExtraction(models, writer, retriever, clock.getZone());
        Consolidation consolidation =
                new Consolidation(queue, new QueueRules(queue, workspaces), extraction, models, retriever, clock);
        Importer importer = new Importer(context, store, retriever, workspaces);
        FollowedFolders followed = new FollowedFolders(context, importer, workspaces);
        ErasurePlanner planner = new ErasurePlanner(store, retriever, clock);
        IdlePasses idle = new IdlePasses(context, settings);
        Storage.Upkeep upkeep = storage.upkeep(new Storage.Parts(
                workspaces,
                planner,
                new DerivedCopies(context, retriever, queue),
                new DuplicateMerger(store, writer, retriever),
                syncStatus,
                passLog,
                idle));
        Eraser eraser = new Eraser(planner, lookup, liveCapture, upkeep.erasure());
        WorkspaceDirectory directory = new WorkspaceDirectory(workspaces, store.workspaces(), retriever);
        Health health = new Health(
                retriever,
                upkeep.health(),
                syncStatus,
                passLog,
                queue,
                models,
                new SearchStatus(embedder, queries, passLog),
                followed);

        DebouncedCommitter committer = new DebouncedCommitter(upkeep.commit());
        Overview overview = new Overview(retriever, archive, health, directory, clock);
        Browser browser = new Browser(retriever, search, lookup, clock);
        LatestImport latestImport = new LatestImport(context);
        PanelTool.Pages pages = new PanelTool.Pages(
                new EntriesPage(browser, health, latestImport),
                new EntryPage(browser, eraser),
                new RecallPage(new RecallReview(retriever, prompts, promptLog), directory),
                new StatusPage(overview, browser, health, passLog, embedder, latestImport, followed));

        Runnable onWrite = () -> {
            committer.changed();
            context.panelsChanged();
        };
        Handlers handlers = new Handlers(workspaces, onWrite, clock.getZone());
        EntryTools entryTools = new EntryTools(handlers, lookup, editor);
        TransferTools transferTools = new TransferTools(handlers, importer, new Exporter(store, retriever));
        QueueTools queueTools = new QueueTools(handlers, consolidation, queue, passLog);
        List<Tool<?, ?>> tools = List.of(
                new RememberTool(handlers, remember).tool(),
                new SearchTool(handlers, search).tool(),
                entryTools.get(),
                entryTools.forget(),
                entryTools.pin(),
                new WorkingTool(handlers, new Goals(writer, retriever, redactor, clock)).tool(),
                new WorkspaceTool(handlers, directory).tool(),
                new MapTool(handlers, overview).tool(),
                new ExplainTool(handlers, prompts, lookup).tool(),
                new StatusTool(handlers, health).tool(),
                new SyncTool(handlers, upkeep.sync(), passLog).tool(),
                transferTools.importTool(),
                new FollowTool(handlers, followed).tool(),
                transferTools.exportTool(),
                queueTools.consolidate(),
                queueTools.recover(),
                new EraseTool(handlers, eraser).tool(),
                new PanelTool(context, workspaces, directory, pages).tool());

        List<Maintenance.Pass> passes = new ArrayList<>(List.of(
                idle.backfill(backfill),
                idle.captureLate(liveCapture),
                idle.finishErasures(upkeep.erasure()),
                idle.consolidate(consolidation),
                idle.mergeOverlaps(new OverlapMerger(context, workspaces, extraction, retriever), models),
                idle.follow(followed)));
        passes.addAll(upkeep.exchange());
        passes.addAll(List.of(idle.saveIndex(retriever), idle.prune(archive, retriever, embedder)));
        passes.addAll(upkeep.housekeeping());
        passes.add(idle.embed(embedder));
        Maintenance maintenance = new Maintenance(passLog, passes);

        return new MemoryPlugin(
                tools,
                workspaces,
                recall,
                liveCapture,
                maintenance,
                health,
                eraser,
                retriever,
                queries,
                committer,
                context.database().map(database -> new BoundedWait()));
    }
}
