package dev.gearloop.core;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.ModelService;
import dev.gearloop.api.SessionService;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.conversation.Conversations;
import dev.gearloop.core.conversation.Surroundings;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.model.SharedModels;
import dev.gearloop.host.Host;
import dev.gearloop.host.internal.HostRuntime;
import dev.gearloop.host.internal.settings.HostSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A host with conversations, and the services that plugins may ask of it. */
public final class Harness implements AutoCloseable {
    /** What differs between the program and the stub. */
    public record Setup(
            Path home,
            Clock clock,
            Function<Supplier<HostSettings>, Models> models,
            Surroundings.Pause pause,
            Consumer<String> problems) {}

    private final SessionFolder sessions;
    private final Models models;
    private final Conversations conversations;
    private final Surroundings around;

    /** Starts the host. What {@code customise} does to the builder outranks the harness's own services. */
    public Harness(Setup setup, Consumer<Host.Builder> customise) {
        sessions = new SessionFolder(setup.home(), setup.problems());
        models = setup.models().apply(() -> host().settings());
        conversations = new Conversations(this::around);
        Host.Builder builder = Host.builder()
                .home(setup.home())
                .clock(setup.clock())
                .onProblem(setup.problems())
                .service(SessionService.class, sessions)
                .service(ModelService.class, new SharedModels(models))
                .service(BackgroundWork.class, conversations);
        customise.accept(builder);
        around = new Surroundings(
                (HostRuntime) builder.build(), models, sessions, setup.clock(), setup.pause(), setup.problems());
    }

    public HostRuntime host() {
        return around().host();
    }

    public Models models() {
        return models;
    }

    public SessionFolder sessions() {
        return sessions;
    }

    public Conversation open(SessionHeader header) throws IOException {
        return conversations.open(header);
    }

    /** Ends a session for good, and deletes its conversation. */
    public void stop(String sessionId) throws IOException {
        conversations.close(sessionId);
        sessions.delete(sessionId);
    }

    @Override
    public void close() {
        conversations.close();
        host().close();
    }

    private Surroundings around() {
        if (around == null) {
            throw new IllegalStateException(
                    "The host is still starting: use this service in a hook or a tool, not in create()");
        }
        return around;
    }
}
