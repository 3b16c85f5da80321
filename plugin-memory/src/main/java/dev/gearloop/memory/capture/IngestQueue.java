package dev.gearloop.memory.capture;

import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.VersionedJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** The jobs of this machine, a file each. Those that do not fit are set aside in a folder that only recovery reads. */
public record IngestQueue(Memory memory) {
    static final int MAX_JOBS = 1_000;
    private static final String ACTIVE = "queue";
    private static final String DEFERRED = "queue-deferred";

    /** Returns the jobs that are not set aside, the oldest first. */
    public List<Job> jobs() throws IOException {
        return read(ACTIVE);
    }

    public int deferredCount() throws IOException {
        return files(DEFERRED).size();
    }

    /** Returns what failed, stalled or was set aside. */
    public List<Job> stuck() throws IOException {
        return Stream.concat(
                        jobs().stream()
                                .filter(job -> job.state() == Job.State.FAILED
                                        || job.state() == Job.State.RETRYING
                                        || job.isStalled(memory.now())),
                        read(DEFERRED).stream())
                .toList();
    }

    /** Puts stuck jobs back, as many as fit, and returns how many. */
    public int recover(Predicate<Job> wanted) throws IOException {
        return memory.store().locked(() -> {
            int room = MAX_JOBS - files(ACTIVE).size();
            int recovered = 0;
            for (Job job : stuck()) {
                if (wanted.test(job) && (job.state() != Job.State.DEFERRED || room-- > 0)) {
                    save(job.recovered(memory.now()));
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
        memory.store().locked(() -> {
            List<Job> jobs = jobs();
            int excess = jobs.size() - MAX_JOBS;
            for (Job job : jobs) {
                if (job.isStalled(memory.now())) {
                    save(job.takenBack(memory.now()));
                } else if (job.state() != Job.State.CLAIMED && excess-- > 0) {
                    save(job.deferred(memory.now()));
                }
            }
            return jobs;
        });
    }

    /** Claims the oldest ready jobs of one workspace. A last attempt goes alone, so that one bad turn fails no other. */
    public List<Job> claim(Predicate<Job> ready, int limit) throws IOException {
        return memory.store().locked(() -> {
            List<Job> jobs = jobs().stream().filter(ready).toList();
            List<Job> claimed = new ArrayList<>();
            for (Job job : jobs) {
                Job first = jobs.get(0);
                boolean together = job.partition().equals(first.partition())
                        && job.mayWriteGlobal() == first.mayWriteGlobal()
                        && Math.max(job.attempts(), first.attempts()) < Job.MAX_ATTEMPTS - 1;
                if (claimed.isEmpty() || (together && claimed.size() < limit)) {
                    claimed.add(job.claimed(memory.now()));
                    save(claimed.get(claimed.size() - 1));
                }
            }
            return claimed;
        });
    }

    public void save(Job job) throws IOException {
        boolean deferred = job.state() == Job.State.DEFERRED;
        memory.store().locked(() -> {
            DurableFiles.replaceUnderLock(file(deferred ? DEFERRED : ACTIVE, job), VersionedJson.encode(job));
            return Files.deleteIfExists(file(deferred ? ACTIVE : DEFERRED, job));
        });
    }

    public void finish(Job job) throws IOException {
        Files.deleteIfExists(file(ACTIVE, job));
    }

    private List<Job> read(String folder) throws IOException {
        List<Job> jobs = new ArrayList<>();
        for (Path file : files(folder)) {
            try {
                jobs.add(VersionedJson.read(file, Job.class));
            } catch (FileNotFoundException finished) {
                // Another process has just done it.
            } catch (JacksonException e) {
                String id = file.getFileName().toString().replaceFirst("\\.json$", "");
                jobs.add(new Job(
                        id,
                        Partition.GLOBAL,
                        false,
                        List.of(),
                        Instant.EPOCH,
                        Job.State.FAILED,
                        Instant.EPOCH,
                        Job.MAX_ATTEMPTS,
                        "Its file is damaged; retrying removes it, and the turn stays searchable",
                        null));
            }
        }
        jobs.sort(Comparator.comparing(Job::at));
        return jobs;
    }

    private List<Path> files(String name) throws IOException {
        Path folder = memory.context().dataFolder().resolve(name);
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }

    private Path file(String folder, Job job) {
        return memory.context().dataFolder().resolve(folder).resolve(job.id() + ".json");
    }
}
