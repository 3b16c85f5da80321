package dev.gearloop.core.conversation;

import dev.gearloop.core.history.Delivery;
import dev.gearloop.core.history.TurnMark;
import dev.gearloop.core.view.Phase;
import dev.gearloop.support.ProcessIdentity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A turn that this process runs: what it is doing, and the background work that holds it. */
final class ActiveTurn {
    record Work(String label, Runnable cancel) {}

    private final String id = UUID.randomUUID().toString();
    private final Transcript transcript;
    private final Path workingDirectory;
    private final Map<Object, Work> work = new LinkedHashMap<>();
    private final List<String> reports = new ArrayList<>();
    private @Nullable Phase activity = Phase.PREPARING;
    private Delivery delivery = Delivery.PENDING;
    private boolean cancelled;
    private boolean warned;

    ActiveTurn(Transcript transcript, Path workingDirectory) {
        this.transcript = transcript;
        this.workingDirectory = workingDirectory;
    }

    Path workingDirectory() {
        return workingDirectory;
    }

    Conversation.Outcome replied(String reply) {
        return new Conversation.Outcome(/* replied= */ true, reply, delivery().abandoned());
    }

    Conversation.Outcome failed(String reason) {
        return new Conversation.Outcome(/* replied= */ false, reason, delivery().abandoned());
    }

    String id() {
        return id;
    }

    /** Says what the loop is doing for this turn. */
    synchronized void setPhase(Phase phase) {
        activity = phase;
        show();
    }

    /** Says that the loop has left this turn. Background work may still hold it. */
    synchronized void setIdle() {
        activity = null;
        show();
    }

    synchronized Delivery delivery() {
        return delivery;
    }

    /** Records how far the prompt got, unless it is known to have arrived. */
    synchronized void delivery(Delivery next) throws IOException {
        if (delivery != Delivery.SENT) {
            delivery = next;
            transcript.save(new TurnMark(id, next, ProcessIdentity.SELF));
            show();
        }
    }

    synchronized boolean hold(Object key, Work piece) {
        if (!cancelled) {
            work.put(key, piece);
            show();
        }
        return !cancelled;
    }

    /** Returns whether the work still held the turn. */
    synchronized boolean release(Object key, Optional<String> report) {
        Work piece = work.remove(key);
        if (piece != null && report.isPresent()) {
            reports.add("Background work has ended (" + piece.label() + "): " + report.get());
        }
        show();
        return piece != null;
    }

    synchronized List<String> takeReports() {
        List<String> taken = List.copyOf(reports);
        if (!taken.isEmpty()) {
            activity = Phase.WORKING;
            reports.clear();
        }
        return taken;
    }

    /** Returns the work that must be stopped. */
    synchronized List<Work> cancel() {
        List<Work> open = List.copyOf(work.values());
        cancelled = true;
        work.clear();
        return open;
    }

    /** Returns true once, so that a warning does not come with every step. */
    synchronized boolean isFirstWarning() {
        boolean first = !warned;
        warned = true;
        return first;
    }

    synchronized boolean isCancelled() {
        return cancelled;
    }

    synchronized Optional<Phase> phase() {
        if (activity != null) {
            return Optional.of(activity);
        }
        if (!reports.isEmpty()) {
            return Optional.of(Phase.WORKING);
        }
        return work.isEmpty() ? Optional.empty() : Optional.of(Phase.BACKGROUND);
    }

    // The end is shown once it is saved.
    private void show() {
        phase().ifPresent(phase -> transcript.show(
                id, phase, delivery, work.values().stream().map(Work::label).toList()));
    }
}
