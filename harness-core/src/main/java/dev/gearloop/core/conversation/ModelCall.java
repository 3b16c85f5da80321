package dev.gearloop.core.conversation;

import dev.gearloop.core.history.Delivery;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.core.model.DroppedInput;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.view.Phase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One request of a turn: streams the reply into the transcript, and tries again while the provider is busy. */
final class ModelCall implements Models.Listener {
    private static final int MAX_ATTEMPTS = 5;
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);
    private static final long PREVIEW_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    private final ConversationServices services;
    private final Transcript transcript;
    private final ActiveTurn turn;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder reasoning = new StringBuilder();
    private Message draft;
    private @Nullable TokenCount tokens;
    private long lastPreview = System.nanoTime() - PREVIEW_NANOS;
    private boolean shown;

    ModelCall(ConversationServices services, Transcript transcript, ActiveTurn turn) {
        this.services = services;
        this.transcript = transcript;
        this.turn = turn;
        draft = message(Message.Role.ASSISTANT, "");
    }

    /** Returns the saved reply. Of one that breaks off, what arrived is saved and marked. */
    Message run(String route, Models.Request request) throws IOException, InterruptedException {
        startShowing();
        turn.delivery(Delivery.DISPATCHED);
        try {
            Models.Reply reply = withRetries(route, request, Phase.WORKING);
            turn.delivery(Delivery.SENT);
            if (reply.text().isBlank() && reply.toolCalls().isEmpty()) {
                throw new ModelFailure(ModelFailure.Kind.UNFINISHED, route + " answered with nothing");
            }
            Message message = takeDraft()
                    .withContent(reply.text(), reply.reasoning(), reply.toolCalls())
                    .withReasoningState(reply.reasoningState());
            transcript.save(message);
            return message;
        } catch (ModelFailure failure) {
            turn.delivery(
                    switch (failure.kind()) {
                        case NOT_SENT -> Delivery.NOT_SENT;
                        case UNCERTAIN -> Delivery.UNCERTAIN;
                        case BUSY, RATE_LIMITED, CONTEXT_FULL, UNFINISHED, REFUSED -> Delivery.REFUSED;
                    });
            throw failure;
        } finally {
            stopShowing();
            saveFragment();
        }
    }

    /** Returns a reply that is neither shown nor saved. */
    String summarise(String route, Models.Request request) throws IOException, InterruptedException {
        return withRetries(route, request, Phase.COMPACTING).text();
    }

    @Override
    public synchronized void onPart(String moreText, String moreReasoning) {
        if (!shown) {
            return;
        }
        text.append(moreText);
        reasoning.append(moreReasoning);
        if (System.nanoTime() - lastPreview >= PREVIEW_NANOS) {
            lastPreview = System.nanoTime();
            transcript.preview(draft.withContent(text.toString(), reasoning.toString(), List.of()));
        }
    }

    @Override
    public synchronized void onTokens(TokenCount counted) {
        tokens = counted;
    }

    private Models.Reply withRetries(String route, Models.Request request, Phase phase)
            throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            Duration pause;
            try {
                turn.setPhase(phase);
                return services.models().complete(route, request, this);
            } catch (ModelFailure failure) {
                pause = pauseAfter(failure, attempt);
                saveFragment();
            } finally {
                saveTokens(route, request);
            }
            turn.setPhase(Phase.RETRYING);
            services.pause().take(pause);
        }
    }

    /** Throws if another attempt is of no use. */
    private Duration pauseAfter(ModelFailure failure, int attempt) throws ModelFailure {
        boolean mayPass = failure.kind() == ModelFailure.Kind.RATE_LIMITED
                || (failure.kind() == ModelFailure.Kind.BUSY && !hasBegun());
        if (!mayPass || attempt == MAX_ATTEMPTS) {
            throw failure;
        }
        Duration pause = failure.retryAfter().orElse(FIRST_PAUSE.multipliedBy(1L << (attempt - 1)));
        if (pause.compareTo(LONGEST_PAUSE) > 0) {
            throw new ModelFailure(
                    failure.kind(),
                    failure.getMessage() + ". It asks for a pause, so write again in " + (pause.toSeconds() + 59) / 60
                            + " minutes");
        }
        return pause;
    }

    private synchronized void saveTokens(String route, Models.Request request) throws IOException {
        if (tokens != null) {
            transcript.save(tokens);
            Optional<String> warning = DroppedInput.warning(route, request, tokens);
            if (warning.isPresent() && turn.isFirstWarning()) {
                transcript.save(message(Message.Role.NOTICE, warning.get()));
            }
            tokens = null;
        }
    }

    private synchronized void saveFragment() throws IOException {
        if (hasBegun()) {
            turn.delivery(Delivery.SENT);
            transcript.save(takeDraft().cutOff());
        }
    }

    /** Returns what has arrived, and starts a new message. */
    private synchronized Message takeDraft() {
        Message taken = draft.withContent(text.toString(), reasoning.toString(), List.of());
        draft = message(Message.Role.ASSISTANT, "");
        text.setLength(0);
        reasoning.setLength(0);
        return taken;
    }

    private synchronized void startShowing() {
        shown = true;
    }

    private synchronized void stopShowing() {
        shown = false;
    }

    private synchronized boolean hasBegun() {
        return !text.isEmpty() || !reasoning.isEmpty();
    }

    private Message message(Message.Role role, String content) {
        return Message.of(turn.id(), role, content, services.clock().instant());
    }
}
