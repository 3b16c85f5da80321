package dev.gearloop.memory.capture;

import dev.gearloop.api.TurnEnd;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.workspace.Workspaces;
import java.io.IOException;

/** Captures each turn as it ends, if the settings allow. */
public final class LiveCapture {

    private final Workspaces workspaces;
    private final Capture capture;
    private final Backfill backfill;
    private final MemorySettings settings;

    public LiveCapture(Workspaces workspaces, Capture capture, Backfill backfill, MemorySettings settings) {
        this.workspaces = workspaces;
        this.capture = capture;
        this.backfill = backfill;
        this.settings = settings;
    }

    /** Returns whether anything was written. */
    public boolean onTurnEnd(TurnEnd end) throws IOException {
        // Even with capture off: the backfill must never pick up a turn that was left out on purpose.
        backfill.markStart();
        return settings.capture()
                && capture.turn(workspaces.of(end.session()), end.session().id(), end.turn());
    }
}
