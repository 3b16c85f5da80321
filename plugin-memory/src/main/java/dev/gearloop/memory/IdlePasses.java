package dev.gearloop.memory;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.capture.Backfill;
import dev.gearloop.memory.capture.LiveCapture;
import dev.gearloop.memory.embed.EntryEmbedder;
import dev.gearloop.memory.erase.StoreErasure;
import dev.gearloop.memory.importer.FollowedFolders;
import dev.gearloop.memory.learn.Consolidation;
import dev.gearloop.memory.learn.OverlapMerger;
import dev.gearloop.memory.model.ModelFallback;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.search.Archive;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.sync.StoreRepository;
import dev.gearloop.memory.sync.Sync;
import dev.gearloop.memory.sync.SyncStatus;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** Says when each piece of idle work is due. The names appear in the run log and in {@code memory_status}. */
final class IdlePasses {
    static final String COMMIT = "commit";

    private static final Duration CONSOLIDATION_INTERVAL = Duration.ofMinutes(10);
    private static final Duration HOURLY = Duration.ofHours(1);
    private static final Duration DAILY = Duration.ofDays(1);

    private final PluginContext context;
    private final MemorySettings settings;

    IdlePasses(PluginContext context, MemorySettings settings) {
        this.context = context;
        this.settings = settings;
    }

    Maintenance.Pass backfill(Backfill backfill) {
        return new Maintenance.Pass("backfill", () -> settings.capture() && backfill.isDue(), backfill::run);
    }

    Maintenance.Pass captureLate(LiveCapture capture) {
        return new Maintenance.Pass("capture", capture::hasWaitingTurns, tick -> capture.catchUp());
    }

    Maintenance.Pass finishErasures(StoreErasure eraser) {
        return new Maintenance.Pass("erase", eraser::hasUnfinished, tick -> Map.of("finished", eraser.finish()));
    }

    Maintenance.Pass consolidate(Consolidation consolidation) {
        // An empty queue does not use up the cadence, so the next turn is learnt from at the next tick.
        IoSupplier<Boolean> isDue =
                () -> claim(consolidation.hasWork() ? "consolidate" : "consolidate-idle", CONSOLIDATION_INTERVAL);
        return new Maintenance.Pass(Consolidation.PASS, isDue, tick -> consolidation.runWhenIdle());
    }

    Maintenance.Pass mergeOverlaps(OverlapMerger merger, ModelFallback models) {
        return new Maintenance.Pass(
                "refresh", () -> models.obstacle().isEmpty() && claim("refresh", DAILY), tick -> merger.run());
    }

    Maintenance.Pass follow(FollowedFolders folders) {
        return new Maintenance.Pass(FollowedFolders.PASS, folders::isAnyFollowed, folders::catchUp);
    }

    Maintenance.Pass commit(StoreRepository repository) {
        return new Maintenance.Pass(COMMIT, () -> true, tick -> repository.commit());
    }

    Maintenance.Pass sync(Sync sync) {
        Duration interval = Duration.ofMinutes(settings.syncMinutes());
        return new Maintenance.Pass(
                SyncStatus.PASS, () -> sync.hasRemote() && claim("sync", interval), tick -> sync.sync());
    }

    Maintenance.Pass saveIndex(EntryRetriever retriever) {
        return new Maintenance.Pass("index", () -> true, tick -> Map.of("folded", retriever.persist()));
    }

    Maintenance.Pass embed(EntryEmbedder embedder) {
        return new Maintenance.Pass(
                EntryEmbedder.PASS, embedder::hasWork, tick -> Map.of("embedded", embedder.run(tick)));
    }

    Maintenance.Pass prune(Archive archive, EntryRetriever retriever, EntryEmbedder embedder) {
        return new Maintenance.Pass(
                "prune",
                // Each replica has its own index to prune, and they would share a cadence.
                () -> context.database().isPresent() ? archive.isBehind() : claim("prune", DAILY),
                tick -> Map.of(
                        "archived",
                        archive.prune(),
                        "verified",
                        retriever.verify(),
                        "unusedVectors",
                        embedder.prune()));
    }

    Maintenance.Pass pack(StoreRepository repository) {
        return new Maintenance.Pass("pack", () -> claim("pack", HOURLY), tick -> Map.of("packed", repository.pack()));
    }

    private boolean claim(String cadence, Duration interval) throws IOException {
        return context.cadence(cadence, interval).claim();
    }
}
