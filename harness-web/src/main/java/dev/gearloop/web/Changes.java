package dev.gearloop.web;

import dev.gearloop.api.SessionService;
import dev.gearloop.core.Harness;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.view.TurnView;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * Answers a page that asks what is new. Pages ask, and hold no stream open, because a browser has only six connections
 * to a server for all its tabs. The page says what it has, so the server keeps nothing for it.
 */
record Changes(Api api) {
    ObjectNode since(Request request) throws IOException {
        Harness harness = api.harness();
        String session = request.query("session").orElse(Api.MAIN);
        ObjectNode json = Json.MAPPER.createObjectNode();
        if (!session.equals(Api.MAIN) && harness.sessions().presence(session) == SessionService.Presence.GONE) {
            return json.put("gone", true);
        }
        Conversation conversation = api.open(session);
        boolean isKnown = request.query("transcript")
                .equals(Optional.of(conversation.transcript().id()));
        if (!isKnown) {
            conversation.start();
            harness.announceTaskNews(conversation);
        }
        long revision = harness.host().revision();
        if (!isKnown || revision != number(request, "revision")) {
            json.set("catalog", api.catalog(conversation));
        }
        conversation.transcript().refresh();
        List<TurnView> turns = conversation.transcript().turns();
        long seen = isKnown ? number(request, "after") : -1;
        json.putArray("turns")
                .addAll(turns.stream()
                        .flatMap(turn -> turn.after(seen).stream())
                        .map(TurnJson::of)
                        .toList());
        ObjectNode panels = json.putObject("panels");
        harness.host()
                .plugins()
                .forEach(plugin -> panels.put(plugin.id(), harness.host().panelRevision(plugin.id())));
        return json.put("transcript", conversation.transcript().id())
                .put("revision", revision)
                .put("after", turns.stream().mapToLong(TurnView::revision).max().orElse(-1))
                .put("title", harness.sessions().title(session).orElse(""))
                .putPOJO("sessions", api.sessions().latest())
                .putPOJO("questions", api.approvals().questions());
    }

    private static long number(Request request, String name) {
        return request.query(name).map(Long::parseLong).orElse(-1L);
    }
}
