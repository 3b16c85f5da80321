package dev.gearloop.memory.status;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.sync.EarlierEntries;
import dev.gearloop.memory.sync.StoreEraser;
import dev.gearloop.memory.sync.StoreRepository;
import dev.gearloop.memory.sync.SyncStatus;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The state of the files and their repository. */
public record GitHealth(StoreRepository repository, EarlierEntries earlier, StoreEraser eraser, SyncStatus sync)
        implements StoreHealth {
    @Override
    public List<String> problems() throws IOException {
        List<String> problems = new ArrayList<>(repository.problems());
        if (eraser.hasUnfinished()) {
            problems.add("An erasure was interrupted; memory_sync or the next tick finishes it");
        } else if (eraser.isRemoteOwed() && sync.remote().isPresent()) {
            problems.add("The remote may still hold erased text; memory_sync tries to remove it");
        }
        return problems;
    }

    // A status must still be given when something else is wrong.
    @Override
    public List<String> notices() {
        try {
            return earlier.notices();
        } catch (IOException | ToolException e) {
            return List.of("What the remote has from before a rule is not known: " + Failures.explain(e));
        }
    }
}
