package dev.gearloop.stub;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.ModelService;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * A model that says what it was told to, in order, and remembers what it was asked. A request beyond the script fails.
 * Conversations and {@link ModelService} have a script each. Thread-safe.
 */
public final class ScriptedModel {
    /** A request as the model saw it. Not for implementing: it may gain methods. */
    public interface Request {
        String route();

        String instructions();

        /** Returns the texts of the history, the oldest first. */
        List<String> messages();

        /** Returns the whole history as one text. */
        default String text() {
            return String.join("\n", messages());
        }
    }

    private record Seen(String route, String instructions, List<String> messages) implements Request {}

    private interface Line {
        Models.Reply say(Request request) throws ModelFailure;
    }

    private record Script(Queue<Line> lines, List<Request> requests) {
        Script() {
            this(new ConcurrentLinkedQueue<>(), new CopyOnWriteArrayList<>());
        }
    }

    private final Script chat = new Script();
    private final Script service = new Script();
    private volatile List<String> routes = List.of("scripted");

    ScriptedModel() {}

    /** Names the models on offer. With none, no model is set. */
    public ScriptedModel routes(String... names) {
        routes = List.of(names);
        return this;
    }

    /** Adds a reply in a conversation. */
    public ScriptedModel replies(String text) {
        chat.lines().add(request -> new Models.Reply(text, "", List.of()));
        return this;
    }

    /** Adds a tool call in a conversation. The arguments are as in {@link StubSession#call}. */
    public ScriptedModel calls(String tool, Object arguments) {
        ToolRequest call = new ToolRequest(UUID.randomUUID().toString(), tool, StubSession.json(arguments));
        chat.lines().add(request -> new Models.Reply("", "", List.of(call)));
        return this;
    }

    /** Adds a refusal by the provider in a conversation. */
    public ScriptedModel fails(String reason) {
        chat.lines().add(failure(reason));
        return this;
    }

    /** Adds an answer to a plugin's {@link ModelService#complete}. */
    public ScriptedModel answersPlugin(String text) {
        return answersPlugin(request -> text);
    }

    /** Adds an answer that depends on what the plugin asks. */
    public ScriptedModel answersPlugin(Function<Request, String> answer) {
        service.lines().add(request -> new Models.Reply(answer.apply(request), "", List.of()));
        return this;
    }

    /** Makes a plugin's {@link ModelService#complete} throw. */
    public ScriptedModel failsPlugin(String reason) {
        service.lines().add(failure(reason));
        return this;
    }

    /** Returns the requests of conversations so far. */
    public List<Request> requests() {
        return List.copyOf(chat.requests());
    }

    /** Returns the requests of plugins so far. */
    public List<Request> pluginRequests() {
        return List.copyOf(service.requests());
    }

    Models asModels() {
        return new Models() {
            @Override
            public List<String> routes() {
                return routes;
            }

            @Override
            public Models.Reply complete(String route, Models.Request request, Models.Listener listener)
                    throws ModelFailure {
                Script script = request.isStandalone() ? service : chat;
                Seen seen = new Seen(
                        route,
                        request.instructions(),
                        request.history().stream().map(Message::text).toList());
                script.requests().add(seen);
                return requireNonNullElse(script.lines().poll(), failure("The model's script has ended"))
                        .say(seen);
            }
        };
    }

    private static Line failure(String reason) {
        return request -> {
            throw new ModelFailure(ModelFailure.Kind.REFUSED, reason);
        };
    }
}
