package dev.gearloop.memory.learn;

import dev.gearloop.memory.capture.Job;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.retrieval.EntryFilter;
import java.util.List;

/** The workspace that a model learns for, and whether it may also see and write global memory. */
record LearningScope(Partition partition, boolean includesGlobal) {
    static LearningScope of(Job job) {
        return new LearningScope(job.partition(), job.mayWriteGlobal());
    }

    static LearningScope only(Partition partition) {
        return new LearningScope(partition, /* includesGlobal= */ false);
    }

    /** Selects the entries that the model may see and replace. */
    EntryFilter facts() {
        List<String> keys =
                includesGlobal ? List.of(partition.key(), Partition.GLOBAL.key()) : List.of(partition.key());
        return EntryFilter.Flag.CURATED.and(EntryFilter.partitions(keys)).current();
    }

    boolean covers(Partition other) {
        return other.key().equals(partition.key()) || (includesGlobal && other.isGlobal());
    }
}
