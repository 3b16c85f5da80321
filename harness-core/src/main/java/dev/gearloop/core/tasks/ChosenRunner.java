package dev.gearloop.core.tasks;

import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.conversation.ConversationServices;
import dev.gearloop.core.conversation.Conversations;
import dev.gearloop.core.conversation.ScheduledTurns;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.core.settings.RunnerChoice;
import dev.gearloop.host.Host;
import dev.gearloop.scheduler.internal.RunOutcome;
import dev.gearloop.scheduler.internal.TaskOwner;
import dev.gearloop.scheduler.internal.TaskRunner;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Runs standalone tasks with what {@code host.taskRunner} names. */
public final class ChosenRunner implements TaskRunner, AutoCloseable {
    /** Starts a process that runs tasks. */
    public interface Waker {
        void wake() throws IOException;
    }

    private final Path home;
    private final Map<String, String> environment;
    private final Supplier<ConversationServices> services;
    private final Conversations conversations;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("gearloop-task"));
    private volatile Waker waker = () -> {};

    public ChosenRunner(
            Path home,
            Map<String, String> environment,
            Supplier<ConversationServices> services,
            Conversations conversations) {
        this.home = home;
        this.environment = environment;
        this.services = services;
        this.conversations = conversations;
    }

    public void wakeWith(Waker starter) {
        waker = starter;
    }

    @Override
    public boolean isChosen() {
        return settings().taskRunner() != null;
    }

    @Override
    public boolean canRun() {
        return isChosen()
                && (settings().taskRunner() != RunnerChoice.GEARLOOP
                        || !services.get().models().routes().isEmpty());
    }

    @Override
    public CompletableFuture<RunOutcome> run(String taskId, TaskOwner owner, String prompt) throws IOException {
        Path folder = owner.workingDirectory();
        if (!Files.isDirectory(folder)) {
            throw new IOException("its folder " + folder + " is not there");
        }
        if (settings().taskRunner() == RunnerChoice.GEARLOOP) {
            Conversation conversation = conversations.open(SessionHeader.main(taskId, folder));
            return CompletableFuture.supplyAsync(() -> converse(conversation, prompt), threads);
        }
        HeadlessRun run = new HeadlessRun(
                settings(),
                environment,
                home.resolve("data/host/runs").resolve(SessionFolder.fileName(taskId) + ".json"));
        Host host = services.get().host();
        return CompletableFuture.supplyAsync(() -> run.run(folder, prompt), threads)
                .exceptionally(
                        failure -> new RunOutcome(RunOutcome.Kind.FAILED, "The run failed: " + failure.getMessage()))
                .thenApply(outcome -> new RunOutcome(
                        outcome.kind(),
                        Redaction.of(host.withoutSecrets(outcome.text())).text()));
    }

    @Override
    public void wake() throws IOException {
        if (canRun()) {
            waker.wake();
        }
    }

    /** Ends the runs that are under way, and gives them a moment to save that. */
    @Override
    public void close() {
        Threads.stop(threads);
    }

    private RunOutcome converse(Conversation conversation, String prompt) {
        int limit = settings().taskTimeLimitSeconds();
        try {
            return ScheduledTurns.outcomeOf(
                    conversation.send(Message.Role.SCHEDULER, prompt).get(limit, TimeUnit.SECONDS));
        } catch (TimeoutException e) {
            return new RunOutcome(RunOutcome.Kind.FAILED, "The run was stopped at its time limit of " + limit + " s");
        } catch (InterruptedException e) {
            return new RunOutcome(RunOutcome.Kind.FAILED, "Gearloop was stopped during the run");
        } catch (ExecutionException e) {
            return new RunOutcome(RunOutcome.Kind.FAILED, "The run failed: " + e.getCause());
        } finally {
            // Also its background work, which would overlap the next run.
            conversation.cancel();
        }
    }

    private HarnessSettings settings() {
        return services.get().host().settings(HarnessSettings.class);
    }
}
