package dev.gearloop.memory.status;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.memory.capture.IngestQueue;
import dev.gearloop.memory.embed.EntryEmbedder;
import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.importer.FollowedFolders;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.model.ModelFallback;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.search.Conflicts;
import dev.gearloop.memory.sync.SyncStatus;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks whether memory works, as far as one session may know. */
public final class Health {
    /**
     * Each problem names its remedy.
     *
     * @param notices what the user should know, and may choose to leave as it is
     */
    public record Report(
            boolean healthy,
            String sync,
            @Nullable String remote,
            QueueSummary queue,
            Map<String, PassLog.Run> passes,
            List<String> problems,
            List<String> notices,
            List<String> models,
            String search) {
        public String syncWithRemote() {
            return remote == null ? sync : sync + " (" + remote + ")";
        }
    }

    private final EntryRetriever retriever;
    private final StoreHealth store;
    private final SyncStatus sync;
    private final PassLog passLog;
    private final IngestQueue ingestQueue;
    private final ModelFallback models;
    private final SearchStatus search;
    private final FollowedFolders followed;

    public Health(
            EntryRetriever retriever,
            StoreHealth store,
            SyncStatus sync,
            PassLog passLog,
            IngestQueue ingestQueue,
            ModelFallback models,
            SearchStatus search,
            FollowedFolders followed) {
        this.followed = followed;
        this.search = search;
        this.retriever = retriever;
        this.store = store;
        this.sync = sync;
        this.passLog = passLog;
        this.ingestQueue = ingestQueue;
        this.models = models;
    }

    /** As {@link #check}, after waiting for a local embedding model to load. Nothing else may have tried it yet. */
    public Report checkWithModel(Access access) throws IOException {
        search.tryModel(access);
        return check(access);
    }

    public Report check(Access access) throws IOException {
        Map<String, PassLog.Run> passes = access.confined() ? Map.of() : passLog.latest();
        QueueSummary queue = QueueSummary.of(ingestQueue, models, access);
        List<String> problems = new ArrayList<>(retriever.read(searcher -> searcher.problems(access::reaches)));
        problems.addAll(retriever.readWithoutRefresh(searcher -> Conflicts.visibleTo(access, searcher)));
        access.offBecause().ifPresent(problems::add);
        if (!access.confined()) {
            problems.addAll(store.problems());
            problems.addAll(followed.problems(access));
            sync.problem().ifPresent(problems::add);
            search.problem().ifPresent(problems::add);
            models.misconfiguration().ifPresent(problems::add);
        }
        passes.forEach((name, run) -> {
            if (run.failingSince() != null && !name.equals(SyncStatus.PASS) && !name.equals(EntryEmbedder.PASS)) {
                problems.add("The " + name + " pass has failed since "
                        + Dates.toMinute(run.failingSince(), passLog.zone()) + ": " + run.detail());
            }
        });
        int unlearnt = queue.failed() + queue.deferred();
        if (unlearnt > 0) {
            problems.add("Not learnt from: " + Texts.count(unlearnt, "turn", "turns")
                    + ". memory_recover says why, and retries");
        }
        if (queue.waiting() > 0) {
            models.lastingObstacle()
                    .ifPresent(cause ->
                            problems.add("Nothing is learnt from " + Texts.count(queue.waiting(), "turn", "turns")
                                    + ", because " + cause + ". They can still be searched and recalled"));
        }
        return new Report(
                problems.isEmpty(),
                access.confined() ? "not shown to a confined session" : sync.summary(),
                access.confined() ? null : sync.remote().orElse(null),
                queue,
                passes,
                problems,
                access.confined() ? List.of() : store.notices(),
                access.confined() ? List.of() : models.usage(),
                search.summary(access));
    }

    /** Returns whether background work has failed. Unlike {@link #check}, it reads only what that work has recorded. */
    public boolean hasFailures(Access access) throws IOException {
        return sync.isFailing()
                || !followed.problems(access).isEmpty()
                || passLog.latest().entrySet().stream()
                        .anyMatch(pass -> pass.getValue().failingSince() != null
                                && !pass.getKey().equals(SyncStatus.PASS)
                                && !pass.getKey().equals(EntryEmbedder.PASS))
                || search.problem().isPresent();
    }

    /** Says the same to the host. Only a sync that was tried and failed counts as a failure. */
    public void reportTo(HealthCheck check, Access access) throws IOException {
        Report report = check(access);
        Optional<String> syncProblem = sync.problem();
        if (syncProblem.isEmpty()) {
            check.report(HealthCheck.Severity.OK, "Sync: " + report.syncWithRemote());
        }
        report.notices().forEach(notice -> check.report(HealthCheck.Severity.WARNING, notice));
        for (String problem : report.problems()) {
            boolean isOfSync = syncProblem.equals(Optional.of(problem));
            check.report(
                    isOfSync && sync.isFailing() ? HealthCheck.Severity.FAILURE : HealthCheck.Severity.WARNING,
                    isOfSync ? "Sync with " + report.remote() + ": " + problem : problem);
        }
    }
}
