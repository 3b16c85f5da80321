package dev.gearloop.memory.capture;

import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.VersionedJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** The jobs of this machine, a file each. */
public record JobFiles(Path dataFolder) implements JobStore {
    @Override
    public List<Job> read(Part part) throws IOException {
        List<Job> jobs = new ArrayList<>();
        for (Path file : files(part)) {
            try {
                jobs.add(VersionedJson.read(file, Job.class));
            } catch (FileNotFoundException finished) {
                // Another process has just done it.
            } catch (JacksonException e) {
                jobs.add(Job.damaged(file.getFileName().toString().replaceFirst("\\.json$", "")));
            }
        }
        return jobs;
    }

    @Override
    public int count(Part part) throws IOException {
        return files(part).size();
    }

    @Override
    public Optional<Job> findActive(String id) throws IOException {
        Path file = file(Part.ACTIVE, id);
        return Files.exists(file) ? Optional.of(VersionedJson.read(file, Job.class)) : Optional.empty();
    }

    @Override
    public void save(Job job) throws IOException {
        DurableFiles.replaceUnderLock(file(Part.of(job), job.id()), VersionedJson.encode(job));
        Files.deleteIfExists(file(Part.of(job) == Part.ACTIVE ? Part.DEFERRED : Part.ACTIVE, job.id()));
    }

    @Override
    public void remove(Job job) throws IOException {
        Files.deleteIfExists(file(Part.ACTIVE, job.id()));
    }

    @Override
    public void removeJobsOf(Set<String> episodes) throws IOException {
        for (Part part : Part.values()) {
            for (Job job : read(part)) {
                if (!job.episodes().isEmpty() && episodes.containsAll(job.episodes())) {
                    Files.deleteIfExists(file(part, job.id()));
                }
            }
        }
    }

    private List<Path> files(Part part) throws IOException {
        if (!Files.isDirectory(folder(part))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder(part))) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }

    private Path file(Part part, String id) {
        return folder(part).resolve(id + ".json");
    }

    private Path folder(Part part) {
        return dataFolder.resolve(part == Part.ACTIVE ? "queue" : "queue-deferred");
    }
}
