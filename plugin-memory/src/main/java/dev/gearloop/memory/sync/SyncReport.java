package dev.gearloop.memory.sync;

import java.util.List;

/** What a commit or a sync did. */
public record SyncReport(boolean committed, boolean pushed, boolean pulled, List<String> problems) {
    static SyncReport ofCommit(boolean committed, List<String> problems) {
        return new SyncReport(committed, /* pushed= */ false, /* pulled= */ false, problems);
    }
}
