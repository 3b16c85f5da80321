package dev.gearloop.memory.learn;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.capture.IngestQueue;
import dev.gearloop.memory.capture.Job;
import dev.gearloop.memory.capture.QueueRules;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.model.ModelFallback;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns queued turns into lasting entries. */
public final class Consolidation {
    /** The name under which consolidations are logged. */
    public static final String PASS = "consolidate";

    private static final int JOBS_PER_CALL = 10;
    private static final int CALLS_PER_PASS = 5;
    private static final int MAX_TURN_CHARACTERS = 24_000;
    private static final int MAX_EPISODES_OF_ONE_TURN = 24;
    private static final int RELATED_KNOWN = 15;
    private static final int NEWEST_KNOWN = 5;

    private final IngestQueue queue;
    private final QueueRules rules;
    private final FactExtraction extraction;
    private final ModelFallback models;
    private final EntryRetriever retriever;
    private final Clock clock;

    public Consolidation(
            IngestQueue queue,
            QueueRules rules,
            FactExtraction extraction,
            ModelFallback models,
            EntryRetriever retriever,
            Clock clock) {
        this.queue = queue;
        this.rules = rules;
        this.extraction = extraction;
        this.models = models;
        this.retriever = retriever;
        this.clock = clock;
    }

    /** What a pass did, and why it stopped early if it did. */
    public record Report(
            int turns, int written, int failed, @Nullable String waiting) {}

    /** Returns whether the queue holds anything that {@link #runWhenIdle} would act on. */
    public boolean hasWork() throws IOException {
        Instant now = clock.instant();
        return queue.jobs().stream().anyMatch(job -> job.isReady(now) || job.isStalled(now));
    }

    public Report runWhenIdle() throws IOException {
        return run(job -> job.isReady(clock.instant()));
    }

    /** Learns from the turns that a session may see, without waiting out the pause after a failure. */
    public Report runFor(Access access) throws IOException {
        return run(job -> job.isOpen() && access.reaches(job.partition()));
    }

    private Report run(Predicate<Job> wanted) throws IOException {
        queue.tidy();
        Set<String> allowed = rules.apply();
        int turns = 0;
        int written = 0;
        for (int call = 0; call < CALLS_PER_PASS; call++) {
            Optional<String> obstacle = models.obstacle();
            List<Job> jobs = obstacle.isPresent()
                    ? List.of()
                    : queue.claim(wanted.and(job -> allowed.contains(job.id())), JOBS_PER_CALL);
            if (jobs.isEmpty()) {
                return new Report(turns, written, 0, obstacle.orElse(null));
            }
            List<Job> taken = new ArrayList<>();
            UnaryOperator<Job> unfinished = job -> job.released(clock.instant());
            try {
                written += learn(jobs, taken);
                turns += taken.size();
                for (Job job : taken) {
                    queue.finish(job);
                }
                jobs = jobs.subList(taken.size(), jobs.size());
            } catch (ModelFallback.Unavailable e) {
                return new Report(turns, written, 0, e.getMessage());
            } catch (ModelFallback.NoAnswer e) {
                unfinished = job -> taken.contains(job)
                        ? job.failed(String.valueOf(e.getMessage()), clock.instant())
                        : job.released(clock.instant());
                return new Report(turns, written, taken.size(), e.getMessage());
            } finally {
                giveBack(jobs.stream().map(unfinished).toList());
            }
        }
        return new Report(turns, written, 0, /* waiting= */ null);
    }

    /** Learns from as many of the jobs as fit into one request, and lists those in {@code taken}. */
    private int learn(List<Job> jobs, List<Job> taken) throws IOException {
        List<StoredEntry> turns = new ArrayList<>();
        int room = MAX_TURN_CHARACTERS;
        for (Job job : jobs) {
            List<StoredEntry> episodes = retriever.read(searcher -> episodes(searcher, job));
            room -= episodes.stream()
                    .mapToInt(episode -> episode.entry().text().length())
                    .sum();
            if (room < 0 && !taken.isEmpty()) {
                break;
            }
            taken.add(job);
            turns.addAll(
                    room < 0 ? episodes.stream().limit(MAX_EPISODES_OF_ONE_TURN).toList() : episodes);
        }
        String said = turns.stream()
                .map(StoredEntry::entry)
                .filter(Entry::isByUser)
                .map(Entry::text)
                .collect(joining("\n"));
        if (said.isEmpty()) {
            return 0;
        }
        LearningScope scope = LearningScope.of(jobs.get(0));
        return extraction.learn(scope, turns, retriever.read(searcher -> known(searcher, scope, said)));
    }

    private static List<StoredEntry> known(EntrySearcher searcher, LearningScope scope, String said)
            throws IOException {
        Stream<StoredEntry> related = searcher.search(EntryQuery.of(said, RELATED_KNOWN), scope.facts()).stream()
                .map(Hit::stored);
        // The newest too, since a correction such as "make that Mondays" may share no word with what it corrects.
        return Stream.concat(related, searcher.newest(scope.facts(), NEWEST_KNOWN).stream())
                .distinct()
                .toList();
    }

    /** Returns a job's episodes. The assistant's first words are enough to explain the user's. */
    private static List<StoredEntry> episodes(EntrySearcher searcher, Job job) throws IOException {
        List<StoredEntry> episodes = new ArrayList<>();
        boolean replied = false;
        for (String id : job.episodes()) {
            Optional<StoredEntry> episode = searcher.isHidden(id) || searcher.exists(EntryFilter.learntFrom(id))
                    ? Optional.empty()
                    : searcher.list(EntryFilter.id(id)).stream().findFirst();
            if (episode.isPresent() && (episode.get().entry().isByUser() || !replied)) {
                replied |= !episode.get().entry().isByUser();
                episodes.add(episode.get());
            }
        }
        return episodes;
    }

    // Also after an interrupt, which would otherwise stop the lock from being taken.
    private void giveBack(List<Job> jobs) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            for (Job job : jobs) {
                queue.save(job);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
