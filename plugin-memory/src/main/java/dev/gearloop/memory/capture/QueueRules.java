package dev.gearloop.memory.capture;

import dev.gearloop.api.Provenance;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Asks the rules again for the turns that wait to be learnt from. The user may have added one since they were queued. */
public final class QueueRules {

    private final IngestQueue queue;
    private final Workspaces workspaces;

    public QueueRules(IngestQueue queue, Workspaces workspaces) {
        this.queue = queue;
        this.workspaces = workspaces;
    }

    /**
     * Drops the jobs of workspaces that are now off, and makes those of local ones local. Returns the ids of the jobs that
     * may go to a model now.
     */
    public Set<String> apply() throws IOException {
        Map<Provenance, Access> asked = new HashMap<>();
        Set<String> allowed = new HashSet<>();
        for (Job job : queue.jobs()) {
            List<Access> places = new ArrayList<>();
            for (Provenance provenance : provenances(job)) {
                if (!asked.containsKey(provenance)) {
                    asked.put(provenance, workspaces.ofEarlier(provenance));
                }
                places.add(asked.get(provenance));
            }
            if (places.stream().anyMatch(Access::isOffByRule)) {
                queue.finish(job);
            } else if (places.stream().noneMatch(Access::off) && admit(job, places)) {
                allowed.add(job.id());
            }
        }
        return allowed;
    }

    private boolean admit(Job job, List<Access> places) throws IOException {
        if (job.partition().local() || job.partition().isGlobal()) {
            return true;
        }
        List<String> localKeys = places.stream()
                .map(Access::workspace)
                .filter(Partition::local)
                .map(Partition::key)
                .toList();
        if (localKeys.contains(job.partition().key())) {
            queue.change(job.id(), Job::keptLocal);
            return true;
        }
        // Making its workspace local on a guess would be for good. The turn stays searchable, and is not learnt from.
        boolean inDoubt = !localKeys.isEmpty() || (places.isEmpty() && workspaces.hasRules());
        if (inDoubt) {
            queue.finish(job);
        }
        return !inDoubt;
    }

    private List<Provenance> provenances(Job job) throws IOException {
        return job.provenance() != null
                ? List.of(job.provenance())
                : workspaces.foldersOf(job.partition()).stream()
                        .map(Provenance::of)
                        .toList();
    }
}
