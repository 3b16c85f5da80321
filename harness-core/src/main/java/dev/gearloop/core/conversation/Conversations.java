package dev.gearloop.core.conversation;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.Session;
import dev.gearloop.api.SessionService;
import dev.gearloop.core.history.SessionHeader;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The conversations that this process has open. */
public final class Conversations implements BackgroundWork, AutoCloseable {
    private final Supplier<Surroundings> around;
    private final Map<String, Conversation> open = new ConcurrentHashMap<>();

    public Conversations(Supplier<Surroundings> around) {
        this.around = around;
    }

    /** Opens a session. One that is already saved stays as it is. */
    public synchronized Conversation open(SessionHeader header) throws IOException {
        if (around.get().sessions().presence(header.id()) == SessionService.Presence.GONE) {
            close(header.id());
        }
        Conversation conversation = open.get(header.id());
        if (conversation == null) {
            conversation = new Conversation(around.get(), header);
            open.put(header.id(), conversation);
        }
        return conversation;
    }

    @Override
    public Optional<BackgroundWork.Piece> start(Session session, String label, Runnable cancel) {
        return Optional.ofNullable(open.get(session.id())).flatMap(conversation -> conversation.hold(label, cancel));
    }

    public void close(String id) {
        Optional.ofNullable(open.remove(id)).ifPresent(Conversation::close);
    }

    @Override
    public void close() {
        open.keySet().forEach(this::close);
    }
}
