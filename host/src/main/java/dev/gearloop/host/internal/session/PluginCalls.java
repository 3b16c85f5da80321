package dev.gearloop.host.internal.session;

import dev.gearloop.api.Session;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.api.ToolService;
import dev.gearloop.api.ToolUse;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Calls tools for a plugin. The session that the plugin passes knows whose call this one is part of. */
public final class PluginCalls implements ToolService {
    @Override
    public ToolOutcome call(Session session, String tool, Object arguments) {
        SessionView view = viewOf(session);
        // Not the shared mapper for a plugin's own classes: it would keep their loader alive.
        String json = arguments instanceof String || arguments instanceof JsonNode
                ? arguments.toString()
                : Json.newMapper().writeValueAsString(arguments);
        OpenSession open = view.session();
        return open.parts()
                .pipeline()
                .call(new ToolPipeline.Request(
                        open,
                        tool,
                        json,
                        ToolUse.Caller.PLUGIN,
                        (done, total, message) -> {},
                        Optional.of(view.deadline())))
                .toOutcome();
    }

    @Override
    public List<String> names(Session session) {
        return viewOf(session).session().tools().stream()
                .map(ToolDescriptor::name)
                .toList();
    }

    private static SessionView viewOf(Session session) {
        if (session instanceof SessionView view) {
            return view;
        }
        throw new IllegalArgumentException("Pass the session that the host gave your hook or tool");
    }
}
