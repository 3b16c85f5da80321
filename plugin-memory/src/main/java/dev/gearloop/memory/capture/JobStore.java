package dev.gearloop.memory.capture;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where the {@link IngestQueue} keeps its jobs. The caller of a write holds the entry store's lock. */
public interface JobStore {
    /** Jobs that were set aside are kept apart, so that only recovery reads them. */
    enum Part {
        ACTIVE,
        DEFERRED;

        static Part of(Job job) {
            return job.state() == Job.State.DEFERRED ? DEFERRED : ACTIVE;
        }
    }

    List<Job> read(Part part) throws IOException;

    int count(Part part) throws IOException;

    Optional<Job> findActive(String id) throws IOException;

    /** Adds or replaces a job, durably. */
    void save(Job job) throws IOException;

    /** Removes an active job. It needs no lock. */
    void remove(Job job) throws IOException;

    /** Removes the jobs whose episodes are all among some. It needs no lock. */
    void removeJobsOf(Set<String> episodes) throws IOException;
}
