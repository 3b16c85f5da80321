package dev.gearloop.core.conversation;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.Session;
import dev.gearloop.api.SessionService;
import dev.gearloop.core.history.SessionHeader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The conversations that this process has open. */
public final class Conversations implements BackgroundWork, AutoCloseable {
    private final Supplier<ConversationServices> services;
    private final List<Consumer<Conversation>> listeners = new ArrayList<>();
    private final Map<String, Conversation> open = new ConcurrentHashMap<>();

    public Conversations(Supplier<ConversationServices> services) {
        this.services = services;
    }

    /** Opens a session. One that is already saved stays as it is. */
    public synchronized Conversation open(SessionHeader header) throws IOException {
        if (services.get().sessions().presence(header.id()) == SessionService.Presence.GONE) {
            close(header.id());
        }
        Conversation conversation = open.get(header.id());
        if (conversation == null) {
            conversation = new Conversation(services.get(), header);
            open.put(header.id(), conversation);
            for (Consumer<Conversation> listener : listeners) {
                listener.accept(conversation);
            }
        }
        return conversation;
    }

    @Override
    public Optional<BackgroundWork.Piece> start(Session session, String label, Runnable cancel) {
        return Optional.ofNullable(open.get(session.id())).flatMap(conversation -> conversation.hold(label, cancel));
    }

    /** Shows a listener each conversation, those that are open and those that will be. It must not block. */
    public synchronized void onOpen(Consumer<Conversation> listener) {
        listeners.add(listener);
        open.values().forEach(listener);
    }

    public Optional<Conversation> find(String id) {
        return Optional.ofNullable(open.get(id));
    }

    public void close(String id) {
        Optional.ofNullable(open.remove(id)).ifPresent(Conversation::close);
    }

    @Override
    public void close() {
        open.keySet().forEach(this::close);
    }
}
