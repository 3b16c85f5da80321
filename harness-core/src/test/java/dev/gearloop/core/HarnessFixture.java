package dev.gearloop.core;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A harness whose model follows a script, with one plugin that hands out background work. */
public abstract class HarnessFixture {
    protected final Queue<Line> script = new ConcurrentLinkedQueue<>();
    protected final List<Models.Request> requests = new CopyOnWriteArrayList<>();
    protected final List<BackgroundWork.Piece> pieces = new CopyOnWriteArrayList<>();
    protected final List<Duration> pauses = new CopyOnWriteArrayList<>();
    protected final List<String> problems = new CopyOnWriteArrayList<>();
    protected final Map<String, String> settings = new HashMap<>();
    protected volatile Instant now = Instant.parse("2027-01-04T08:00:00Z");
    protected volatile boolean approves = true;
    protected volatile List<String> routes = List.of("scripted");
    private final List<Harness> started = new ArrayList<>();

    @TempDir
    protected Path home;

    protected interface Line {
        Models.Reply say() throws ModelFailure, InterruptedException;
    }

    record Size(int size) {}

    record Text(String text) {}

    protected void replies(String... texts) {
        Stream.of(texts).forEach(text -> script.add(() -> new Models.Reply(text, "", List.of())));
    }

    protected void calls(String tool, int size) {
        script.add(() -> new Models.Reply(
                "", "", List.of(new ToolRequest(UUID.randomUUID().toString(), tool, "{\"size\":" + size + "}"))));
    }

    protected void fails(ModelFailure.Kind kind) {
        script.add(() -> {
            throw new ModelFailure(kind, "It failed");
        });
    }

    protected Harness start() {
        return start(Harness.Ownership.OWN_SESSIONS);
    }

    protected Harness start(Harness.Ownership ownership) {
        Models models = new Models() {
            @Override
            public List<String> routes() {
                return routes;
            }

            @Override
            public Models.Reply complete(String route, Models.Request request, Models.Listener listener)
                    throws ModelFailure, InterruptedException {
                if (request.isStandalone()) {
                    return new Models.Reply("A summary", "", List.of());
                }
                requests.add(request);
                return script.remove().say();
            }
        };
        InstantSource time = () -> now;
        started.add(new Harness(
                new Harness.Setup(
                        home,
                        Map.of("PATH", "/usr/bin:/bin"),
                        time.withZone(ZoneId.of("Europe/Berlin")),
                        unused -> models,
                        pauses::add,
                        problems::add,
                        ownership),
                host -> {
                    host.manual()
                            .environment(Map.of())
                            .plugin(new Worker())
                            .approver((session, tool, arguments) -> approves);
                    settings.forEach(host::setting);
                }));
        return started.get(started.size() - 1);
    }

    protected Conversation open(Harness harness) throws IOException {
        return harness.conversations().open(SessionHeader.main("main", home));
    }

    protected static Conversation.Outcome say(Conversation conversation, String text) {
        return conversation.send(Message.Role.USER, text).join();
    }

    protected static List<ToolRequest> calls(Models.Request request, Message.Role role) {
        return request.history().stream()
                .filter(message -> message.role() == role)
                .flatMap(message -> message.toolCalls().stream())
                .toList();
    }

    @AfterEach
    void closeHarnesses() {
        started.forEach(Harness::close);
    }

    private final class Worker implements PluginFactory {
        @Override
        public String id() {
            return "worker";
        }

        @Override
        public Plugin create(PluginContext context) {
            return new Plugin() {
                @Override
                public List<Tool<?, ?>> tools() {
                    return List.of(
                            Tool.builder("print", Size.class, Text.class)
                                    .description("Prints.")
                                    .handler((in, call) -> new Text("x".repeat(in.size())))
                                    .build(),
                            Tool.builder("where", Size.class, Text.class)
                                    .description("Tells the folder.")
                                    .handler((in, call) -> new Text(
                                            call.session().workingDirectory().toString()))
                                    .build(),
                            Tool.builder("work", Size.class, Text.class)
                                    .description("Starts work.")
                                    .handler((in, call) -> {
                                        pieces.add(context.service(BackgroundWork.class)
                                                .orElseThrow()
                                                .start(
                                                        call.session(),
                                                        "job " + in.size(),
                                                        () -> problems.add("cancelled " + in.size()))
                                                .orElseThrow());
                                        return new Text("started");
                                    })
                                    .build());
                }
            };
        }
    }
}
