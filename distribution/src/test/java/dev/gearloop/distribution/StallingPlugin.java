package dev.gearloop.distribution;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.TurnEnd;
import java.nio.file.Files;
import java.util.concurrent.locks.LockSupport;

/** Holds a turn's end, after memory has had it, for as long as a file is there. */
public final class StallingPlugin implements PluginFactory, Plugin {
    @Override
    public String id() {
        return "stalling";
    }

    @Override
    public Plugin create(PluginContext context) {
        return this;
    }

    @Override
    public StepResult onStep(Step step) {
        return StepResult.of("stalling", "Stalling is loaded");
    }

    @Override
    public void onTurnEnd(TurnEnd end) {
        while (Files.exists(end.session().workingDirectory().resolve("stall"))) {
            LockSupport.parkNanos(1_000_000);
        }
    }
}
