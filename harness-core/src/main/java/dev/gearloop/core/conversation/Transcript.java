package dev.gearloop.core.conversation;

import dev.gearloop.core.history.Delivery;
import dev.gearloop.core.history.History;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionLog;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.core.history.TurnMark;
import dev.gearloop.core.view.MessageView;
import dev.gearloop.core.view.Phase;
import dev.gearloop.core.view.Timeline;
import dev.gearloop.core.view.TurnStatus;
import dev.gearloop.core.view.TurnView;
import dev.gearloop.support.ProcessIdentity;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A conversation's record: saves what happens, and tells the views. Listeners must not block. */
public final class Transcript {
    // Revisions count saved lines first, so that they still rise after a restart.
    private static final int UNSAVED_BITS = 24;

    private final String id = UUID.randomUUID().toString();
    private final SessionLog log;
    private final History history = new History();
    private final Timeline timeline = new Timeline();
    private final Map<String, Long> positions = new HashMap<>();
    private final List<Consumer<TurnView>> listeners = new CopyOnWriteArrayList<>();
    private long savedLines;
    private long revision;

    Transcript(SessionLog log) {
        this.log = log;
    }

    /** Tells this object from any other of the same session, whose revisions may not be comparable. */
    public String id() {
        return id;
    }

    /** Sends patches from now on, and returns the turns so far. */
    public synchronized List<TurnView> subscribe(Consumer<TurnView> listener) {
        listeners.add(listener);
        return timeline.turns();
    }

    public void unsubscribe(Consumer<TurnView> listener) {
        listeners.remove(listener);
    }

    public synchronized List<TurnView> turns() {
        return timeline.turns();
    }

    /** Takes in what other processes have saved. */
    public synchronized void refresh() throws IOException {
        log.readNew().forEach(this::apply);
    }

    synchronized <T> T read(Function<History, T> question) {
        return question.apply(history);
    }

    synchronized void save(Message message) throws IOException {
        log.append(SessionLog.Line.of(message)).forEach(this::apply);
    }

    synchronized void save(TurnMark mark) throws IOException {
        log.append(SessionLog.Line.of(mark)).forEach(this::apply);
    }

    synchronized void save(TokenCount tokens) throws IOException {
        log.append(SessionLog.Line.of(tokens)).forEach(this::apply);
    }

    /** Shows a message that is not saved yet. */
    synchronized void preview(Message message) {
        publish(message.turnId(), MessageView.partial(message, this::position, ++revision));
    }

    /** Tells the views where a turn stands, if that has changed. */
    synchronized void show(String turnId, @Nullable Phase phase, Delivery delivery, List<String> waitingFor) {
        TurnStatus shown = timeline.turn(turnId).map(TurnView::status).orElse(null);
        if (shown == null || !shown.equals(new TurnStatus(shown.revision(), phase, delivery, waitingFor))) {
            TurnStatus status = new TurnStatus(++revision, phase, delivery, waitingFor);
            publish(new TurnView(turnId, position(turnId), status, List.of()));
        }
    }

    void showEnded(String turnId, Delivery delivery) {
        show(turnId, /* phase= */ null, delivery, List.of());
    }

    private void apply(SessionLog.Line line) {
        history.add(line);
        revision = ++savedLines << UNSAVED_BITS;
        if (line.message() != null) {
            publish(line.message().turnId(), MessageView.saved(line.message(), this::position, revision));
        }
        TurnMark mark = line.mark();
        // This process's own turns show their exact phase themselves.
        if (mark != null && !ProcessIdentity.SELF.equals(mark.owner())) {
            show(mark.turnId(), mark.owner() == null ? null : Phase.WORKING, mark.delivery(), List.of());
        }
    }

    private long position(String id) {
        return positions.computeIfAbsent(id, first -> ++revision);
    }

    private void publish(String turnId, List<MessageView> messages) {
        publish(new TurnView(turnId, position(turnId), /* status= */ null, messages));
    }

    private void publish(TurnView patch) {
        timeline.apply(patch);
        for (Consumer<TurnView> listener : List.copyOf(listeners)) {
            try {
                listener.accept(patch);
            } catch (IllegalStateException closed) {
                // A view that has gone, as a terminal does on a hang-up, must not keep the turn from being saved.
                listeners.remove(listener);
            }
        }
    }
}
