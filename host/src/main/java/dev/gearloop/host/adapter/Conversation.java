package dev.gearloop.host.adapter;

import dev.gearloop.api.Turn;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.StepContext;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A framework's conversation, with its session. Thread-safe. */
public final class Conversation {
    // A stream that is cancelled may never say that its turn is over.
    private static final Duration LONGEST_TURN = Duration.ofHours(1);

    private final EarlierContext earlier = new EarlierContext();
    private final Map<Object, OpenTurn> turns = new ConcurrentHashMap<>();
    private final Optional<String> customer;
    private final HostSession session;
    private final Clock clock;
    private volatile List<String> inRequest = List.of();
    private volatile @Nullable OpenTurn latest;
    private volatile Instant usedAt;

    Conversation(HostSession.Builder described, Optional<String> customer, Clock clock) {
        this.customer = customer;
        this.clock = clock;
        session = described
                .history(text -> inRequest.stream().anyMatch(context -> context.contains(text)))
                .open();
        usedAt = clock.instant();
    }

    /** Returns the open turn that has a key, and begins it if there is none. */
    public OpenTurn turn(Object key, String prompt, Turn.Speaker speaker) {
        touch();
        OpenTurn turn = turns.computeIfAbsent(
                key, any -> new OpenTurn(this, new Turn.Message(speaker, prompt, clock.instant())));
        latest = turn;
        return turn;
    }

    public Optional<OpenTurn> find(Object key) {
        return Optional.ofNullable(turns.get(key));
    }

    /** Returns the turn that was last asked for. */
    public Optional<OpenTurn> latestTurn() {
        return Optional.ofNullable(latest);
    }

    HostSession session() {
        return session;
    }

    Optional<String> customer() {
        return customer;
    }

    Instant touch() {
        Instant now = clock.instant();
        usedAt = now;
        return now;
    }

    boolean isIdle(Duration idleTime) {
        return !usedAt.plus(idleTime)
                .plus(turns.isEmpty() ? Duration.ZERO : LONGEST_TURN)
                .isAfter(clock.instant());
    }

    /** Puts earlier context back into the messages before an index, and runs the step hooks for a request that has it. */
    synchronized <M> String step(
            List<M> messages,
            int end,
            MessageFormat<M> format,
            Collection<String> ofThisTurn,
            Supplier<StepContext> hooks) {
        touch();
        inRequest = Stream.concat(earlier.restore(messages, end, format).stream(), ofThisTurn.stream())
                .toList();
        return hooks.get().text();
    }

    synchronized void ended(OpenTurn turn, String userText, String context) {
        turns.values().remove(turn);
        earlier.add(userText, context);
    }

    void release() {
        List.copyOf(turns.values()).forEach(OpenTurn::end);
        session.end();
    }
}
