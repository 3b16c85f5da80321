package dev.gearloop.host.adapter;

import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.RefusedRequestException;
import dev.gearloop.host.spi.HostSetup;
import dev.gearloop.host.spi.SessionHistory;
import dev.gearloop.support.Failures;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The conversations that a service is holding. It opens each at its first request, and releases it when it is idle. Thread-safe. */
public final class Conversations implements AutoCloseable {
    private static final int MAX_OPEN = 10_000;
    private static final Duration LONGEST_SWEEP_PAUSE = Duration.ofMinutes(1);

    /**
     * How a service treats its conversations.
     *
     * @param confines whether every request must name a customer
     * @param onRelease hears the id of each conversation that is released
     */
    public record Options(boolean confines, boolean acceptsDeliveries, Duration idleTime, Consumer<String> onRelease) {
        public Options {
            if (idleTime.toMillis() <= 0) {
                throw new IllegalArgumentException("The idle time must be positive, not " + idleTime);
            }
        }
    }

    // The one that was used longest ago comes first.
    private final Map<String, Conversation> open = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.named("gearloop-idle"));
    private final Host host;
    private final HostSetup setup;
    private final Options options;

    @SuppressWarnings("FutureReturnValueIgnored") // Failures are reported inside.
    public Conversations(Host host, Options options) {
        this.host = host;
        this.options = options;
        setup = host.service(HostSetup.class).orElseThrow();
        long pause = Math.min(options.idleTime().toMillis(), LONGEST_SWEEP_PAUSE.toMillis());
        timer.scheduleWithFixedDelay(
                () -> release(conversation -> conversation.isIdle(options.idleTime())),
                pause,
                pause,
                TimeUnit.MILLISECONDS);
    }

    /**
     * Returns the conversation that a request names.
     *
     * @param histories finds the chat history under an id, which matters while its owner cannot be looked up
     * @throws RefusedRequestException if the request must be refused
     */
    public Conversation of(
            @Nullable Object conversationId, @Nullable Object customerKey, Function<String, ChatHistory> histories) {
        String id = text(conversationId)
                .orElseThrow(() -> new RefusedRequestException("The request names no conversation"));
        Optional<String> customer = text(customerKey);

        if (customer.isEmpty() && customerKey != null) {
            throw new RefusedRequestException("The request names no customer, only a blank text");
        }
        if (customer.isEmpty() && options.confines()) {
            throw new RefusedRequestException(
                    "The request names no customer, and this service keeps each to their own workspace");
        }
        Conversation conversation = find(id).filter(known -> staysOpen(id, known))
                .orElseGet(() -> begin(id, customer, histories.apply(id)));
        if (!conversation.customer().equals(customer)) {
            throw anothers();
        }
        return conversation;
    }

    public Optional<Conversation> find(String id) {
        synchronized (open) {
            Optional<Conversation> found = Optional.ofNullable(open.get(id));
            found.ifPresent(Conversation::touch);
            return found;
        }
    }

    public int size() {
        synchronized (open) {
            return open.size();
        }
    }

    /** Releases a conversation now. A later request opens it again. */
    public void end(String id) {
        find(id).ifPresent(wanted -> release(wanted::equals));
    }

    /** Releases a customer's conversations, and then has the host {@linkplain Host#erase erase} their workspace. */
    public List<String> erase(String customer) {
        release(conversation -> conversation.customer().equals(Optional.of(customer)));
        return host.erase(customer);
    }

    @Override
    public void close() {
        Threads.stop(timer);
        release(conversation -> true);
    }

    private Conversation begin(String id, Optional<String> customer, ChatHistory history) {
        Conversation.Ownership ownership = ownership(id, customer);
        if (ownership == Conversation.Ownership.REFUSED) {
            throw anothers();
        }
        // Before the message is stored, where the true owner's next turn would read it.
        if (ownership == Conversation.Ownership.UNCHECKED && history.exists()) {
            throw Conversation.ownerUnknown();
        }
        HostSession.Builder session = host.session(id);
        customer.ifPresent(session::confinedTo);
        if (options.acceptsDeliveries()) {
            session.acceptingDeliveries();
        }
        Conversation conversation;
        Optional<Conversation> oldest;
        synchronized (open) {
            conversation = open.computeIfAbsent(
                    id, any -> new Conversation(session, customer, ownership, history, setup.clock()));
            oldest = open.values().stream().findFirst().filter(any -> open.size() > MAX_OPEN);
        }
        oldest.ifPresent(surplus -> release(surplus::equals));
        return conversation;
    }

    /** Releases a conversation that was opened during an outage, if it turns out to be another customer's. */
    private boolean staysOpen(String id, Conversation known) {
        Conversation.Ownership now = switch (known.ownership()) {
            case UNCHECKED, UNCHECKED_BUT_NEW -> ownership(id, known.customer());
            case CHECKED, REFUSED -> known.ownership();
        };
        if (now == Conversation.Ownership.REFUSED) {
            release(known::equals);
        } else if (now == Conversation.Ownership.CHECKED) {
            known.ownerIsChecked();
        }
        return now != Conversation.Ownership.REFUSED;
    }

    /** Chat memories and plugins know a conversation by its id alone, so two customers must never share one. */
    private Conversation.Ownership ownership(String id, Optional<String> customer) {
        try {
            boolean isTheirs = host.service(SessionHistory.class).orElseThrow().placesOf(id).stream()
                    .allMatch(place -> place.workspaceKey()
                            .filter(key -> place.isConfined())
                            .equals(customer));
            return isTheirs ? Conversation.Ownership.CHECKED : Conversation.Ownership.REFUSED;
        } catch (IOException e) {
            setup.problems().accept("A conversation's owner is not checked yet: " + Failures.explain(e));
            return Conversation.Ownership.UNCHECKED;
        }
    }

    private void release(Predicate<Conversation> wanted) {
        Map<String, Conversation> released = new LinkedHashMap<>();
        synchronized (open) {
            open.forEach((id, conversation) -> {
                if (wanted.test(conversation)) {
                    released.put(id, conversation);
                }
            });
            released.keySet().forEach(open::remove);
        }
        released.forEach((id, conversation) -> {
            try {
                conversation.release();
                options.onRelease().accept(id);
            } catch (RuntimeException e) {
                setup.problems().accept("The conversation " + id + " is not wholly released: " + e);
            }
        });
    }

    private static Optional<String> text(@Nullable Object value) {
        return Optional.ofNullable(value).map(Object::toString).filter(text -> !text.isBlank());
    }

    private static RefusedRequestException anothers() {
        return new RefusedRequestException(
                "The conversation is another customer's. Give each conversation an id of its own");
    }
}
