package dev.gearloop.scheduler;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.host.Host;
import dev.gearloop.scheduler.internal.DueRun;
import dev.gearloop.scheduler.internal.RunOutcome;
import dev.gearloop.scheduler.internal.TaskOwner;
import dev.gearloop.scheduler.internal.TaskSessions;
import dev.gearloop.support.Threads;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands due prompts to an embedder's callback. */
final class CallbackSessions implements TaskSessions, AutoCloseable {
    private static final int THREADS = 8;
    private static final long GRACE_SECONDS = 10;

    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Threads.named("gearloop-delivery"));
    private final Set<CompletableFuture<RunOutcome>> underWay = ConcurrentHashMap.newKeySet();
    private final TaskDelivery delivery;
    private final Supplier<Host> host;
    private final ClassLoader embedders = Thread.currentThread().getContextClassLoader();

    CallbackSessions(TaskDelivery delivery, Supplier<Host> host) {
        this.delivery = delivery;
        this.host = host;
    }

    /** The embedder keeps its own conversations. */
    @Override
    public void save(TaskOwner owner) {}

    @Override
    public boolean canDeliver() {
        return true;
    }

    @Override
    public CompletableFuture<RunOutcome> deliver(DueRun run) {
        underWay.removeIf(CompletableFuture::isDone);
        CompletableFuture<RunOutcome> outcome = new CompletableFuture<>();
        underWay.add(outcome);
        threads.execute(() -> outcome.complete(attempt(run)));
        return outcome;
    }

    /** Gives the runs that have begun a moment to end. The others are tried again later. */
    @Override
    public void close() {
        threads.shutdown();
        try {
            boolean unused = threads.awaitTermination(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        underWay.forEach(run -> run.complete(new RunOutcome(RunOutcome.Kind.NEVER_ARRIVED, "The program was stopped")));
        Threads.stop(threads);
    }

    private RunOutcome attempt(DueRun run) {
        Thread.currentThread().setContextClassLoader(embedders);
        try {
            return outcome(RunOutcome.Kind.REPLIED, delivery.deliver(new DeliveredRun(run, host.get())));
        } catch (TaskDelivery.FinalFailure e) {
            return outcome(RunOutcome.Kind.FAILED, e.getMessage());
        } catch (Exception | Error e) {
            // Also an error, which would otherwise leave the task claimed for as long as the program runs.
            return outcome(RunOutcome.Kind.NEVER_ARRIVED, requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private RunOutcome outcome(RunOutcome.Kind kind, @Nullable String text) {
        return new RunOutcome(kind, host.get().withoutSecrets(requireNonNullElse(text, "")));
    }
}
