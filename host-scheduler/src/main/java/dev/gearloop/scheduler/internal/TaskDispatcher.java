package dev.gearloop.scheduler.internal;

import dev.gearloop.support.Threads;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Claims due tasks and delivers them. A claim is saved before the run, so one process alone runs it. Shared tasks go to {@link SharedRuns}. */
public final class TaskDispatcher implements AutoCloseable {
    private static final long POLL_MILLIS = 500;
    private static final long IDLE_POLL_MILLIS = 100;
    // Shared, so that two harnesses in one JVM respect each other's claims.
    private static final Set<String> HELD_IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

    private final Scheduler scheduler;

    private final TaskSessions sessions;
    private final Clock clock;
    private final Consumer<String> problems;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.named("gearloop-dispatcher"));
    private volatile boolean closing;
    private final Set<CompletableFuture<Void>> underWay = ConcurrentHashMap.newKeySet();
    private volatile boolean isStarted;
    private boolean registered;
    private String lastProblem = "";

    public TaskDispatcher(Scheduler scheduler, TaskSessions sessions, Clock clock, Consumer<String> problems) {
        this.scheduler = scheduler;

        this.sessions = sessions;
        this.clock = clock;
        this.problems = problems;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Failures are reported inside.
    public void start() {
        isStarted = true;
        timer.scheduleWithFixedDelay(this::startDue, 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Starts the runs that are due. The result completes when their outcomes are saved. */
    public CompletableFuture<Void> deliverDue() {
        CompletableFuture<Void> local = startDue();
        return scheduler
                .sharedTasks()
                .map(shared -> CompletableFuture.allOf(
                        local,
                        CompletableFuture.runAsync(
                                () -> awaitIdle(shared),
                                work -> Threads.named("gearloop-shared-tasks")
                                        .newThread(work)
                                        .start())))
                .orElse(local);
    }

    private void awaitIdle(SharedTasks shared) {
        try {
            while (!closing && sessions.canDeliver() && shared.isBusy()) {
                Thread.sleep(IDLE_POLL_MILLIS);
            }
        } catch (IOException e) {
            if (!closing) {
                problems.accept("Scheduled tasks are not delivered: " + e.getMessage());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!isStarted) {
            shared.leaveWakeUps();
        }
    }

    private synchronized CompletableFuture<Void> startDue() {
        List<CompletableFuture<Void>> runs = new ArrayList<>();
        try {
            boolean delivers = !closing && sessions.canDeliver();
            boolean runsAlone = !closing && scheduler.runner().canRun();
            register(delivers, runsAlone);
            for (TaskRow row : registered ? scheduler.localTasks().read().values() : List.<TaskRow>of()) {
                if (!closing && (row.hasStandaloneOwner() ? runsAlone : delivers) && isFree(row)) {
                    runs.add(run(row.record().id()));
                }
            }
            underWay.removeIf(CompletableFuture::isDone);
            underWay.addAll(runs);
            lastProblem = "";
        } catch (IOException | RuntimeException e) {
            String problem = "Scheduled tasks are not delivered: " + e.getMessage();
            if (!closing && !problem.equals(lastProblem)) {
                problems.accept(problem);
            }
            lastProblem = problem;
        }
        return CompletableFuture.allOf(runs.toArray(CompletableFuture[]::new));
    }

    @Override
    public void close() {
        closing = true;
        Threads.stop(timer);
        synchronized (this) {
            try {
                if (registered) {
                    register(/* delivers= */ false, /* runsAlone= */ false);
                }
            } catch (IOException e) {
                problems.accept("Cannot remove this process's delivery mark: " + e.getMessage());
            }
        }
    }

    /** Waits until the outcomes of the runs that have begun are saved. */
    public void awaitRuns() {
        CompletableFuture.allOf(underWay.toArray(CompletableFuture[]::new)).join();
    }

    private void register(boolean delivers, boolean runsAlone) throws IOException {
        registered = delivers || runsAlone;
        scheduler.sharedTasks().ifPresent(shared -> {
            if (delivers) {
                shared.takeWakeUps(new SharedRuns(shared, this::send, scheduler.notifier(), clock));
            } else {
                shared.leaveWakeUps();
            }
        });
        DispatcherRegistry.ofSessionTasks(scheduler.home()).register(delivers);
        DispatcherRegistry.ofStandaloneTasks(scheduler.home()).register(runsAlone);
    }

    private boolean isFree(TaskRow row) {
        TaskRow.Attempt attempt = row.attempt();
        boolean running = attempt != null
                && attempt.process() != null
                && (HELD_IN_THIS_PROCESS.contains(attempt.claim())
                        || attempt.process().runsElsewhere());
        return !running && row.wantsRun(clock.instant());
    }

    private CompletableFuture<Void> run(String id) throws IOException {
        String claim = UUID.randomUUID().toString();
        HELD_IN_THIS_PROCESS.add(claim);
        Optional<TaskRow> claimed = Optional.empty();
        try {
            Optional<TaskRow> changed = change(id, this::isFree, row -> row.claimed(claim, clock.instant()));
            claimed = changed.filter(row -> row.hasClaim(claim));
            if (claimed.isEmpty()) {
                scheduler.notifier().post(List.of(id));
            }
        } finally {
            if (claimed.isEmpty()) {
                HELD_IN_THIS_PROCESS.remove(claim);
            }
        }
        return claimed.map(row -> send(row).thenAccept(outcome -> saveOutcome(id, claim, outcome)))
                .orElseGet(() -> CompletableFuture.completedFuture(null));
    }

    private CompletableFuture<RunOutcome> send(TaskRow row) {
        try {
            DueRun run = DueRun.of(row);
            return row.hasStandaloneOwner()
                    ? scheduler.runner().run(run.taskId(), run.owner(), run.prompt())
                    : sessions.deliver(run);
        } catch (IOException | RuntimeException e) {
            return CompletableFuture.completedFuture(
                    new RunOutcome(RunOutcome.Kind.NEVER_ARRIVED, "Cannot start its run: " + e.getMessage()));
        }
    }

    private void saveOutcome(String id, String claim, RunOutcome outcome) {
        try {
            change(id, row -> row.hasClaim(claim), row -> row.withOutcome(outcome, clock.instant()));
            scheduler.notifier().post(List.of(id));
            HELD_IN_THIS_PROCESS.remove(claim);
        } catch (IOException e) {
            problems.accept("Cannot save the outcome of " + id + ", so it waits for the next start: " + e.getMessage());
        }
    }

    private Optional<TaskRow> change(String id, Predicate<TaskRow> condition, UnaryOperator<TaskRow> change)
            throws IOException {
        return scheduler.localTasks().update(edit -> edit.change(id, condition, change));
    }
}
