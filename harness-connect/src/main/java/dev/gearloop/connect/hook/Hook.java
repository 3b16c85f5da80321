package dev.gearloop.connect.hook;

import dev.gearloop.api.Cadence;
import dev.gearloop.connect.launch.Launch;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import dev.gearloop.host.HomeFolder;
import dev.gearloop.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Handles one event in this process, as a hook does that no resident host has answered. */
public final class Hook {
    private final Program program;
    private @Nullable Host host;

    private Hook(Program program) {
        this.program = program;
    }

    /** Returns the exit status, which is always 0. See {@link HookHandler.Request#isRepeat}. */
    public static int run(Program program, boolean isRepeat) {
        try {
            new Hook(program).handle(isRepeat);
        } catch (IOException | RuntimeException e) {
            program.streams().problem(Streams.describe(e));
        }
        return 0;
    }

    private void handle(boolean isRepeat) throws IOException {
        byte[] input = HookEvent.read(program.streams().in());
        if ("off".equals(program.environment().get("GEARLOOP_HOOKS"))) {
            return;
        }
        String harness = program.environment().getOrDefault(HookHandler.HARNESS_VARIABLE, "");
        HookHandler.IdleWork idle = new HookHandler(program.home(), this::host)
                .handle(
                        new HookHandler.Request(input, harness, isRepeat),
                        program.streams().out()::println,
                        program.streams()::problem);
        Cadence ticks =
                HomeFolder.at(program.home()).cadence("host", "hook-tick", Duration.ofMinutes(1), Clock.systemUTC());
        if (idle != HookHandler.IdleWork.NONE && (ticks.claim() || idle == HookHandler.IdleWork.NOW)) {
            startTick();
        }
    }

    // In a session of its own where that is possible, so that it outlives the harness's process group.
    private void startTick() throws IOException {
        Launch launch = Launch.of(program);
        List<String> command = new ArrayList<>(
                Files.isExecutable(Path.of("/usr/bin/setsid")) ? List.of("/usr/bin/setsid") : List.of());
        command.addAll(launch.command("tick"));
        ProcessBuilder tick = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        tick.environment().putAll(launch.environment());
        tick.environment().put("JAVA_HOME", System.getProperty("java.home"));
        tick.start().getOutputStream().close();
    }

    private Host host() {
        if (host == null) {
            host = program.start(Program.Mode.HOOK, builder -> builder.hookTimeLimit(HookHandler.HOOK_LIMIT))
                    .host();
        }
        return host;
    }
}
