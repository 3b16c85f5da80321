package dev.gearloop.connect.resident;

import static java.util.stream.Collectors.joining;

import dev.gearloop.connect.hook.HookHandler;
import dev.gearloop.core.Harness;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import dev.gearloop.host.Host;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Answers hooks from one running host. The first line of an answer is {@code done}, {@code declined} or {@code retired}. */
final class Answers {
    static final String DECLINED = "declined";
    static final String RETIRED = "retired";

    private final List<String> startingProblems = new CopyOnWriteArrayList<>();
    // The host reports a hook's failure on the thread that called it. Other problems are in the plugins' logs.
    @SuppressWarnings("ThreadLocalUsage") // A process has one of these.
    private final ThreadLocal<List<String>> problems = new ThreadLocal<>();

    private final Harness harness;
    private final AtomicBoolean runsTasks = new AtomicBoolean();
    private final HookHandler handler;

    Answers(Program program) {
        problems.set(startingProblems);
        harness = program.start(
                Program.Mode.HOOK,
                builder -> builder.hookTimeLimit(HookHandler.HOOK_LIMIT).onProblem(this::report));
        problems.remove();
        handler = new HookHandler(program.home(), harness::host);
    }

    Host host() {
        return harness.host();
    }

    /** Starts to run the tasks that were made in coding agents, if the user has chosen a runner. */
    void startTasks() {
        if (harness.runner().isChosen() && !runsTasks.getAndSet(true)) {
            harness.startTasks();
        }
    }

    /** Returns whether such a task waits for this host. */
    boolean hasTasks() {
        try {
            return harness.hasStandaloneWork();
        } catch (IOException unknown) {
            return true;
        }
    }

    void finishTasks() {
        harness.finishTasks();
    }

    /** Returns the lines for stderr, and then, after a {@code >}, the output. */
    String answer(Caller caller, byte[] event, Consumer<HookHandler.IdleWork> idle) {
        List<String> lines = new ArrayList<>(startingProblems);
        StringBuilder output = new StringBuilder();
        problems.set(lines);
        try {
            String harness = caller.environment().getOrDefault(HookHandler.HARNESS_VARIABLE, "");
            idle.accept(handler.handle(
                    new HookHandler.Request(event, harness, /* isRepeat= */ false), output::append, lines::add));
        } finally {
            problems.remove();
        }
        return "done\n"
                + lines.stream()
                        .map(line -> "gearloop: " + Streams.printable(line).replace('\n', ' ') + "\n")
                        .collect(joining())
                + ">" + output;
    }

    private void report(String problem) {
        Optional.ofNullable(problems.get()).ifPresent(lines -> lines.add(problem));
    }
}
