package dev.gearloop.core.conversation;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.core.history.Delivery;
import dev.gearloop.core.history.History;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.history.SessionLog;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.core.view.Phase;
import dev.gearloop.host.HostSession;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A session with turns. They queue for one thread, which a turn gives up while it waits in the background. */
public final class Conversation {
    public static final String NO_MODEL = """
            No model is set. Put one of these into config.json in the home folder (~/.gearloop):
              {"host": {"provider": "anthropic", "model": "NAME"}}   with ANTHROPIC_API_KEY set; or openai, or gemini
              {"host": {"provider": "ollama", "model": "NAME"}}      for a model on this machine
              {"host": {"baseUrl": "URL", "model": "NAME", "apiKey": "KEY"}}   for any OpenAI-compatible server
            For one run, start with --set host.provider=… --set host.model=…""";

    /** How a prompt fared: its first reply, or why there is none. */
    public record Outcome(boolean replied, String text, Delivery delivery) {}

    private final SessionHeader header;
    private final Clock clock;
    private final Transcript transcript;
    private final TurnRunner runner;
    private final Map<String, ActiveTurn> active = new ConcurrentHashMap<>();
    private final ExecutorService thread = Threads.queue("gearloop-turn");
    private @Nullable ActiveTurn running;
    private @Nullable Thread runningOn;

    Conversation(ConversationServices services, SessionHeader wanted) throws IOException {
        SessionLog log = services.sessions().log(wanted.id());
        header = log.create(wanted);
        clock = services.clock();
        transcript = new Transcript(log);
        runner = new TurnRunner(services, header, transcript, active::containsKey);
        transcript.refresh();
        runner.recoverAbandonedTurns();
    }

    public SessionHeader header() {
        return header;
    }

    public Transcript transcript() {
        return transcript;
    }

    public HostSession session() {
        return runner.session();
    }

    public void start() throws IOException {
        runner.start();
    }

    /** Shows a line to whoever is looking. It is not saved, and the model does not get it. */
    public void announce(String text) {
        transcript.preview(Message.of(UUID.randomUUID().toString(), Message.Role.NOTICE, text, clock.instant()));
    }

    /** Returns whether anything was ever said. */
    public boolean isUsed() {
        return !transcript.read(History::marks).isEmpty();
    }

    /** Returns the tokens of each request so far whose provider counted them. */
    public List<TokenCount> requests() {
        return transcript.read(History::requests);
    }

    /** Starts a turn. The result completes at its first reply, which background work may outlast. */
    public CompletableFuture<Outcome> send(Message.Role role, String text) {
        return send(role, text, header.workingDirectory());
    }

    /** Starts a turn that works in another directory than the session's own. */
    public CompletableFuture<Outcome> send(Message.Role role, String text, Path workingDirectory) {
        ActiveTurn turn = new ActiveTurn(transcript, workingDirectory);
        Message prompt = Message.of(turn.id(), role, runner.services().host().withoutSecrets(text), clock.instant());
        active.put(turn.id(), turn);
        transcript.preview(prompt);
        turn.setPhase(Phase.PREPARING);
        return CompletableFuture.supplyAsync(() -> run(turn, Optional.of(prompt)), thread);
    }

    /** Cancels the turn that is running, or if none is, those that wait in the background. Returns whether there was any. */
    public boolean cancel() {
        List<ActiveTurn> turns = runningTurn().map(List::of).orElseGet(() -> List.copyOf(active.values()));
        turns.forEach(this::cancel);
        return !turns.isEmpty();
    }

    /** Cancels one turn. Returns false if it has ended, or another process runs it. */
    public boolean cancel(String turnId) {
        Optional<ActiveTurn> turn = Optional.ofNullable(active.get(turnId));
        turn.ifPresent(this::cancel);
        // Its end is saved once the running turn has given up the thread, which the user need not wait to see.
        if (turn.isPresent()
                && runningTurn().filter(other -> !other.equals(turn.get())).isPresent()) {
            transcript.showEnded(turnId, turn.get().delivery().abandoned());
        }
        return turn.isPresent();
    }

    public boolean hasActiveTurn() {
        return !active.isEmpty();
    }

    Optional<BackgroundWork.Piece> hold(String label, Runnable cancel) {
        Object key = new Object();
        return runningTurn()
                .filter(turn -> turn.hold(key, new ActiveTurn.Work(label, cancel)))
                .map(turn -> new BackgroundWork.Piece() {
                    @Override
                    public void end(String report) {
                        release(turn, key, Optional.of(report));
                    }

                    @Override
                    public void withdraw() {
                        release(turn, key, Optional.empty());
                    }
                });
    }

    void close() {
        active.values().forEach(this::cancel);
        thread.shutdown();
        try {
            if (!thread.awaitTermination(15, TimeUnit.SECONDS)) {
                thread.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        runner.endSession();
    }

    private void release(ActiveTurn turn, Object key, Optional<String> report) {
        if (turn.release(key, report)) {
            thread.execute(() -> resume(turn));
        }
    }

    private void cancel(ActiveTurn turn) {
        List<ActiveTurn.Work> work = turn.cancel();
        synchronized (this) {
            if (turn.equals(running) && runningOn != null) {
                runningOn.interrupt();
            }
        }
        work.forEach(piece -> piece.cancel().run());
        if (!work.isEmpty()) {
            thread.execute(() -> resume(turn));
        }
    }

    private void resume(ActiveTurn turn) {
        if (!active.containsKey(turn.id())) {
            return;
        }
        if (turn.isCancelled() || turn.phase().equals(Optional.of(Phase.WORKING))) {
            run(turn, Optional.empty());
        } else {
            endIfDone(turn);
        }
    }

    /** Runs a turn up to its next reply: from its prompt or, without one, from the reports of its background work. */
    private Outcome run(ActiveTurn turn, Optional<Message> prompt) {
        setRunning(turn);
        Outcome outcome = runner.in(turn.workingDirectory()).run(turn, prompt);
        clearRunning();
        if (!outcome.replied()) {
            runner.notice(turn.id(), outcome.text());
        }
        turn.setIdle();
        endIfDone(turn);
        return outcome;
    }

    private void endIfDone(ActiveTurn turn) {
        if (turn.isCancelled() || turn.phase().isEmpty()) {
            runner.in(turn.workingDirectory()).end(turn.id(), turn.delivery());
            active.remove(turn.id());
        }
    }

    private synchronized Optional<ActiveTurn> runningTurn() {
        return Optional.ofNullable(running);
    }

    private synchronized void setRunning(ActiveTurn turn) {
        running = turn;
        runningOn = Thread.currentThread();
        Thread.interrupted();
    }

    private synchronized void clearRunning() {
        running = null;
        // A cancellation that came too late must not hit what this thread does next.
        Thread.interrupted();
    }
}
