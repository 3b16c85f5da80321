package dev.gearloop.memory.learn;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.capture.IngestQueue;
import dev.gearloop.memory.capture.Job;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.model.ModelFallback;
import dev.gearloop.memory.search.KeywordSearch;
import dev.gearloop.memory.service.Memory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Turns queued turns into lasting entries. */
public record Consolidation(Memory memory) {
    private static final int JOBS_PER_CALL = 10;
    private static final int CALLS_PER_PASS = 5;
    private static final int MAX_TURN_CHARACTERS = 24_000;
    private static final int MAX_KNOWN = 20;

    /** What a pass did, and why it stopped early if it did. */
    public record Report(
            int turns, int written, int failed, @Nullable String waiting) {}

    /** A pass that a person asked for does not wait out the pause after a failure. */
    public Report run(Predicate<Partition> wanted, boolean asked) throws IOException {
        IngestQueue queue = new IngestQueue(memory);
        queue.tidy();
        int turns = 0;
        int written = 0;
        for (int call = 0; call < CALLS_PER_PASS; call++) {
            Optional<String> obstacle = new ModelFallback(memory).obstacle();
            List<Job> jobs = obstacle.isPresent()
                    ? List.of()
                    : queue.claim(
                            job -> wanted.test(job.partition()) && job.isReady(memory.now(), asked), JOBS_PER_CALL);
            if (jobs.isEmpty()) {
                return new Report(turns, written, 0, obstacle.orElse(null));
            }
            List<Job> taken = new ArrayList<>();
            UnaryOperator<Job> unfinished = job -> job.released(memory.now());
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
                        ? job.failed(String.valueOf(e.getMessage()), memory.now())
                        : job.released(memory.now());
                return new Report(turns, written, taken.size(), e.getMessage());
            } finally {
                giveBack(queue, jobs.stream().map(unfinished).toList());
            }
        }
        return new Report(turns, written, 0, null);
    }

    /** Learns from as many of the jobs as fit into one request, and lists those in {@code taken}. */
    private int learn(List<Job> jobs, List<Job> taken) throws IOException {
        List<StoredEntry> turns = new ArrayList<>();
        int room = MAX_TURN_CHARACTERS;
        for (Job job : jobs) {
            List<StoredEntry> episodes = memory.index().read(view -> episodes(view, job));
            room -= episodes.stream()
                    .mapToInt(episode -> episode.entry().text().length())
                    .sum();
            if (room < 0 && !taken.isEmpty()) {
                break;
            }
            taken.add(job);
            turns.addAll(episodes.subList(
                    0, room < 0 ? Math.min(episodes.size(), MAX_TURN_CHARACTERS / 1_000) : episodes.size()));
        }
        String said = turns.stream()
                .map(StoredEntry::entry)
                .filter(Entry::isByUser)
                .map(Entry::text)
                .collect(joining("\n"));
        if (said.isEmpty()) {
            return 0;
        }
        Job first = jobs.get(0);
        List<StoredEntry> known = memory.index().read(view -> {
            Query reach = FactExtraction.reach(view, first.partition(), first.mayWriteGlobal());
            // The newest too, since a correction such as "make that Mondays" may share no word with what it corrects.
            Stream<StoredEntry> related = new KeywordSearch(view, said)
                    .best(reach, MAX_KNOWN - 5, memory.context().clock()).stream()
                            .map(KeywordSearch.Hit::stored);
            return Stream.concat(related, view.highest(reach, Fields.AT, 5).stream())
                    .distinct()
                    .toList();
        });
        return new FactExtraction(memory, first.partition(), first.mayWriteGlobal(), turns, known).learn();
    }

    /** Returns a job's episodes. The assistant's first words are enough to explain the user's. */
    private static List<StoredEntry> episodes(LuceneSearcher view, Job job) throws IOException {
        List<StoredEntry> episodes = new ArrayList<>();
        boolean replied = false;
        for (String id : job.episodes()) {
            Optional<StoredEntry> episode = view.isHidden(id) || view.has(Fields.Tag.FROM, id)
                    ? Optional.empty()
                    : view.byId(id).stream().findFirst();
            if (episode.isPresent() && (episode.get().entry().isByUser() || !replied)) {
                replied |= !episode.get().entry().isByUser();
                episodes.add(episode.get());
            }
        }
        return episodes;
    }

    private static void giveBack(IngestQueue queue, List<Job> jobs) throws IOException {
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
