package dev.gearloop.memory.capture;

import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.VersionedJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** The jobs of this machine, a file each. Those that do not fit are set aside in a folder that only recovery reads. */
public final class IngestQueue {
    static final int MAX_JOBS = 1_000;
    private static final String ACTIVE = "queue";
    private static final String DEFERRED = "queue-deferred";

    private final Path dataFolder;
    private final EntryStore store;
    private final Clock clock;

    public IngestQueue(Path dataFolder, EntryStore store, Clock clock) {
        this.dataFolder = dataFolder;
        this.store = store;
        this.clock = clock;
    }

    /** Returns the jobs that are not set aside, the oldest first. */
    public List<Job> jobs() throws IOException {
        return read(ACTIVE);
    }

    public int deferredCount() throws IOException {
        return files(DEFERRED).size();
    }

    /** Returns what failed, stalled or was set aside, as far as a session may know. */
    public List<Job> stuck(Access access) throws IOException {
        access.requireOn();
        Stream<Job> active = jobs().stream().filter(job -> job.isStuck(clock.instant()));
        return Stream.concat(active, read(DEFERRED).stream())
                .filter(job -> access.reaches(job.partition()))
                .toList();
    }

    /** Puts stuck jobs back, as many as fit, and returns how many. */
    public int recover(Access access) throws IOException {
        access.requireWriter();
        return store.locked(() -> {
            int room = MAX_JOBS - files(ACTIVE).size();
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
        if (files(ACTIVE).isEmpty()) {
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
        boolean deferred = job.state() == Job.State.DEFERRED;
        store.locked(() -> {
            DurableFiles.replaceUnderLock(file(deferred ? DEFERRED : ACTIVE, job), VersionedJson.encode(job));
            return Files.deleteIfExists(file(deferred ? ACTIVE : DEFERRED, job));
        });
    }

    /** Changes a job as it is now, unless another process has finished it. */
    void change(String id, UnaryOperator<Job> change) throws IOException {
        store.locked(() -> {
            Path file = dataFolder.resolve(ACTIVE).resolve(id + ".json");
            if (Files.exists(file)) {
                save(change.apply(VersionedJson.read(file, Job.class)));
            }
            return file;
        });
    }

    public void finish(Job job) throws IOException {
        Files.deleteIfExists(file(ACTIVE, job));
    }

    /** Removes the jobs that have nothing left to learn from. */
    public void dropJobsOf(Set<String> erasedIds) throws IOException {
        for (String folder : List.of(ACTIVE, DEFERRED)) {
            for (Job job : read(folder)) {
                if (!job.episodes().isEmpty() && erasedIds.containsAll(job.episodes())) {
                    Files.deleteIfExists(file(folder, job));
                }
            }
        }
    }

    private List<Job> read(String folder) throws IOException {
        List<Job> jobs = new ArrayList<>();
        for (Path file : files(folder)) {
            try {
                jobs.add(VersionedJson.read(file, Job.class));
            } catch (FileNotFoundException finished) {
                // Another process has just done it.
            } catch (JacksonException e) {
                jobs.add(Job.damaged(file.getFileName().toString().replaceFirst("\\.json$", "")));
            }
        }
        jobs.sort(Comparator.comparing(Job::at));
        return jobs;
    }

    private List<Path> files(String name) throws IOException {
        Path folder = dataFolder.resolve(name);
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }

    private Path file(String folder, Job job) {
        return dataFolder.resolve(folder).resolve(job.id() + ".json");
    }
}
