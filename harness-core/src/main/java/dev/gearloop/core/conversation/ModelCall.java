package dev.gearloop.core.conversation;

import dev.gearloop.core.history.Delivery;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.view.Phase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One request of a turn: streams the reply into the transcript, and tries again while the provider is busy. */
final class ModelCall implements Models.Listener {
    private static final int MAX_ATTEMPTS = 5;
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final long PREVIEW_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    private final ConversationServices services;
    private final Transcript transcript;
    private final ActiveTurn turn;
    private final Message draft;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder reasoning = new StringBuilder();
    private long lastPreview = System.nanoTime() - PREVIEW_NANOS;
    private boolean over;

    ModelCall(ConversationServices services, Transcript transcript, ActiveTurn turn) {
        this.services = services;
        this.transcript = transcript;
        this.turn = turn;
        draft = Message.of(
                turn.id(), Message.Role.ASSISTANT, "", services.clock().instant());
    }

    /** Returns the saved reply. Of one that breaks off, what arrived is saved. */
    Message run(String route, Models.Request request) throws IOException, InterruptedException {
        turn.delivery(Delivery.DISPATCHED);
        Models.Reply reply;
        try {
            reply = withRetries(route, request, this, Phase.WORKING);
        } catch (ModelFailure failure) {
            if (!saveFragment()) {
                turn.delivery(
                        switch (failure.kind()) {
                            case NOT_SENT -> Delivery.NOT_SENT;
                            case UNCERTAIN -> Delivery.UNCERTAIN;
                            case BUSY, REFUSED -> Delivery.REFUSED;
                        });
            }
            throw failure;
        } catch (InterruptedException e) {
            saveFragment();
            throw e;
        }
        turn.delivery(Delivery.SENT);
        if (reply.text().isBlank() && reply.toolCalls().isEmpty()) {
            saveFragment();
            throw new ModelFailure(ModelFailure.Kind.REFUSED, route + " answered with nothing");
        }
        Message message = draft.withContent(reply.text(), reply.reasoning(), reply.toolCalls());
        transcript.save(message);
        return message;
    }

    Models.Reply withRetries(String route, Models.Request request, Models.Listener listener, Phase phase)
            throws ModelFailure, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                turn.setPhase(phase);
                return services.models().complete(route, request, listener);
            } catch (ModelFailure failure) {
                if (failure.kind() != ModelFailure.Kind.BUSY || attempt == MAX_ATTEMPTS || hasBegun()) {
                    throw failure;
                }
                turn.setPhase(Phase.RETRYING);
                services.pause().take(FIRST_PAUSE.multipliedBy(1L << (attempt - 1)));
            }
        }
    }

    @Override
    public synchronized void onPart(String moreText, String moreReasoning) {
        text.append(moreText);
        reasoning.append(moreReasoning);
        if (!over && System.nanoTime() - lastPreview >= PREVIEW_NANOS) {
            lastPreview = System.nanoTime();
            transcript.preview(draft.withContent(text.toString(), reasoning.toString(), List.of()));
        }
    }

    private synchronized boolean hasBegun() {
        return !text.isEmpty() || !reasoning.isEmpty();
    }

    private synchronized boolean saveFragment() throws IOException {
        over = true;
        if (hasBegun()) {
            turn.delivery(Delivery.SENT);
            transcript.save(draft.withContent((text + " [cut off]").strip(), reasoning.toString(), List.of()));
        }
        return hasBegun();
    }
}
