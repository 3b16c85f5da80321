package dev.gearloop.memory.capture;

import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The turns that wait to be learnt from. Those that do not fit are set aside until they are recovered. */
public final class IngestQueue {
    static final int MAX_JOBS = 1_000;

    private final JobStore saved;
    private final EntryStore store;
    private final Clock clock;

    public IngestQueue(JobStore saved, EntryStore store, Clock clock) {
        this.saved = saved;
        this.store = store;
        this.clock = clock;
    }

    /** Returns the jobs that are not set aside, the oldest first. */
    public List<Job> jobs() throws IOException {
        return read(JobStore.Part.ACTIVE);
    }

    public int deferredCount() throws IOException {
        return saved.count(JobStore.Part.DEFERRED);
    }

    /** Returns what failed, stalled or was set aside, as far as a session may know. */
    public List<Job> stuck(Access access) throws IOException {
        access.requireOn();
        Stream<Job> active = jobs().stream().filter(job -> job.isStuck(clock.instant()));
        return Stream.concat(active, read(JobStore.Part.DEFERRED).stream())
                .filter(job -> access.reaches(job.partition()))
                .toList();
    }

    /** Puts stuck jobs back, as many as fit, and returns how many. */
    public int recover(Access access) throws IOException {
        access.requireWriter();
        return store.locked(() -> {
            int room = MAX_JOBS - saved.count(JobStore.Part.ACTIVE);
            int recovered = 0;
            for (Job job : stuck(access)) {
                if (job.state() != Job.State.DEFERRED || room-- > 0) {
                    save(job.recovered(clock.instant()));
                    recovered++;
                }
            }
            return recovered;
        });
    }

    /** Takes back the jobs of dead processes, and sets the oldest aside if there are too many. */
    public void tidy() throws IOException {
        if (saved.count(JobStore.Part.ACTIVE) == 0) {
            return;
        }
        store.locked(() -> {
            List<Job> jobs = jobs();
            int excess = jobs.size() - MAX_JOBS;
            for (Job job : jobs) {
                if (job.isStalled(clock.instant())) {
                    save(job.takenBack(clock.instant()));
                } else if (job.state() != Job.State.CLAIMED && excess-- > 0) {
                    save(job.deferred(clock.instant()));
                }
            }
            return jobs;
        });
    }

    /** Claims the oldest ready jobs of one workspace. A last attempt goes alone, so that one bad turn fails no other. */
    public List<Job> claim(Predicate<Job> ready, int limit) throws IOException {
        return store.locked(() -> {
            List<Job> jobs = jobs().stream().filter(ready).toList();
            List<Job> claimed = new ArrayList<>();
            for (Job job : jobs) {
                Job first = jobs.get(0);
                boolean together = job.partition().equals(first.partition())
                        && job.mayWriteGlobal() == first.mayWriteGlobal()
                        && Math.max(job.attempts(), first.attempts()) < Job.MAX_ATTEMPTS - 1;
                if (claimed.isEmpty() || (together && claimed.size() < limit)) {
                    claimed.add(job.claimed(clock.instant()));
                    save(claimed.get(claimed.size() - 1));
                }
            }
            return claimed;
        });
    }

    public void save(Job job) throws IOException {
        store.locked(() -> {
            saved.save(job);
            return job;
        });
    }

    /** Changes a job as it is now, unless another process has finished it. */
    void change(String id, UnaryOperator<Job> change) throws IOException {
        store.locked(() -> {
            Optional<Job> job = saved.findActive(id);
            if (job.isPresent()) {
                saved.save(change.apply(job.get()));
            }
            return job;
        });
    }

    public void finish(Job job) throws IOException {
        saved.remove(job);
    }

    /** Removes the jobs that have nothing left to learn from. */
    public void dropJobsOf(Set<String> erasedIds) throws IOException {
        saved.removeJobsOf(erasedIds);
    }

    private List<Job> read(JobStore.Part part) throws IOException {
        return saved.read(part).stream().sorted(Comparator.comparing(Job::at)).toList();
    }
}
