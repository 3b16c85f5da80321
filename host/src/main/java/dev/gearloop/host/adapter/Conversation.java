package dev.gearloop.host.adapter;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.Turn;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.RefusedRequestException;
import dev.gearloop.host.StepContext;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A framework's conversation, with its session. Thread-safe. */
public final class Conversation {
    // A stream that is cancelled may never say that its turn is over.
    private static final Duration LONGEST_TURN = Duration.ofHours(1);

    /** What is known of whose the conversation is. */
    enum Ownership {
        CHECKED,
        /** The database was down. */
        UNCHECKED,
        /** It is unchecked, but it began here without a history, so it holds nobody else's words. */
        UNCHECKED_BUT_NEW,
        REFUSED
    }

    private final EarlierContext earlier = new EarlierContext();
    private final Map<Object, OpenTurn> turns = new ConcurrentHashMap<>();
    private final Optional<String> customer;
    private final HostSession session;
    private final ChatHistory history;
    private final Clock clock;
    // Of the present step: the items in its request, and those that the host has asked about.
    private final Set<String> inRequest = new HashSet<>();
    private final Set<String> recorded = new HashSet<>();
    private volatile Ownership ownership;
    private volatile @Nullable OpenTurn latest;
    private volatile Instant usedAt;
    // Puts back the messages that were taken out of the chat memory.
    private @Nullable Runnable putBack;

    Conversation(
            HostSession.Builder described,
            Optional<String> customer,
            Ownership ownership,
            ChatHistory history,
            Clock clock) {
        this.history = history;
        this.ownership = ownership;
        this.customer = customer;
        this.clock = clock;
        session = described.history(this::stillHolds).open();
        usedAt = clock.instant();
    }

    /**
     * Call it once for each request, before its message enters the chat memory. While the owner is unchecked, the messages are
     * kept out of that memory between turns, because the id may be another customer's, or become it.
     *
     * @throws RefusedRequestException if somebody else has spoken under the id meanwhile
     */
    public synchronized Conversation admit() {
        if (putBack != null) {
            if (!history.exists()) {
                putBack.run();
            } else if (ownership != Ownership.CHECKED) {
                throw ownerUnknown();
            }
            putBack = null;
        }
        return this;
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

    Ownership ownership() {
        return ownership;
    }

    void ownerIsChecked() {
        ownership = Ownership.CHECKED;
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

    /** Runs the step hooks, puts earlier context back into the messages before an index, and returns the new items. */
    synchronized <M> List<String> step(
            List<M> messages, int end, MessageFormat<M> format, List<String> ofThisTurn, Supplier<StepContext> hooks) {
        touch();
        requireOwnHistory(messages.stream().limit(Math.max(0, end)).allMatch(format::isSystem));
        inRequest.clear();
        inRequest.addAll(earlier.match(messages, end, format));
        inRequest.addAll(ofThisTurn);
        recorded.clear();
        List<String> added = hooks.get().items().stream().map(ContextItem::text).toList();
        earlier.restore(messages, format, recorded);
        return added;
    }

    private synchronized boolean stillHolds(String item) {
        recorded.add(item);
        return inRequest.contains(item);
    }

    static RefusedRequestException ownerUnknown() {
        return new RefusedRequestException(
                "While the database is down, it cannot be checked whose this conversation is. Try again later, or begin a new one");
    }

    /** For a history that the adapter could not see when the conversation began. */
    private void requireOwnHistory(boolean hasNone) {
        if (ownership == Ownership.UNCHECKED) {
            ownership = hasNone ? Ownership.UNCHECKED_BUT_NEW : Ownership.REFUSED;
        }
        if (ownership == Ownership.REFUSED) {
            throw ownerUnknown();
        }
    }

    synchronized void ended(OpenTurn turn, String userText, List<String> context) {
        turns.values().remove(turn);
        earlier.add(userText, context);
        if (ownership == Ownership.UNCHECKED_BUT_NEW && turns.isEmpty()) {
            putBack = history.takeOut();
        }
    }

    void release() {
        List.copyOf(turns.values()).forEach(OpenTurn::end);
        session.end();
    }
}
