package dev.gearloop.connect.mcp;

import dev.gearloop.connect.hook.HarnessNames;
import dev.gearloop.connect.hook.HookTraces;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds whose a call is. A connection serves a conversation and its subagents, and hooks know them by other ids. */
final class CallerSessions {
    private final Host host;
    private final SessionHeader own;
    private final HookTraces traces;
    private final McpServer.Options options;
    private final Map<String, SessionHeader> seen = new ConcurrentHashMap<>();
    private volatile String client = "";
    private @Nullable HostSession connection;
    private @Nullable HostSession ofContextTool;

    CallerSessions(Host host, Path home, String id, McpServer.Options options) {
        this.host = host;
        this.options = options;
        own = SessionHeader.main(id, options.workspace().orElse(Path.of("")));
        traces = new HookTraces(home);
    }

    /** Takes the client's name. The sessions that are opened from now on carry it. */
    void learnOf(String clientName) {
        client = clientName;
    }

    /** Returns the connection's own session, for tool calls and the instructions. */
    synchronized HostSession connection() {
        if (connection == null) {
            connection = describe(own).open();
        }
        return connection;
    }

    /** Returns the context tool's. It is another, because many clients never show the model the instructions. */
    synchronized HostSession ofContextTool() {
        if (ofContextTool == null) {
            ofContextTool = describe(own).open();
        }
        return ofContextTool;
    }

    /** Returns the session that a call's {@code _meta} shows, or else the connection's. */
    HostSession of(JsonNode meta) throws IOException {
        Optional<SessionHeader> named =
                named(meta).map(header -> options.workspace().map(header::in).orElse(header));
        if (named.isPresent()) {
            seen.put(named.get().id(), named.get());
            return describe(named.get())
                    .contextRecord(traces.contextRecord(named.get().id()))
                    .open();
        }
        // Where hooks give the context, what they gave last in this folder is what the model has.
        Optional<Path> given =
                options.givesContext() ? Optional.empty() : traces.latestContextRecord(own.workingDirectory());
        return given.map(record -> describe(own).contextRecord(record).open()).orElseGet(this::connection);
    }

    void endAll() {
        Stream.concat(Stream.of(own), seen.values().stream())
                .forEach(header -> header.describeTo(host).open().end());
    }

    private HostSession.Builder describe(SessionHeader header) {
        return HarnessNames.named(header.describeTo(host), client);
    }

    private Optional<SessionHeader> named(JsonNode meta) throws IOException {
        if (meta.path("claudecode/toolUseId").isString()) {
            return traces.takeCaller(meta.get("claudecode/toolUseId").asString());
        }
        JsonNode given = meta.path("x-codex-turn-metadata");
        JsonNode turn = given.isString() ? Json.MAPPER.readTree(given.asString()) : given;
        String session = meta.path("sessionId").asString("");
        if (turn.path("thread_source").asString("").equals("subagent")) {
            return Optional.of(SessionHeader.main(
                            StringUtils.defaultIfBlank(session, own.id()) + "/"
                                    + meta.path("threadId").asString(""),
                            own.workingDirectory())
                    .asSubagent());
        }
        return session.isBlank() || options.givesContext()
                ? Optional.empty()
                : Optional.of(SessionHeader.main(session, own.workingDirectory()));
    }
}
