package dev.gearloop.distribution.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.distribution.Gearloop;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every released route of the page answers as it did, and every released setting is still there. */
class PageGuard {
    @TempDir
    static Path folder;

    @AutoClose
    static PageServer released;

    @AutoClose
    static PageServer today;

    @BeforeAll
    static void serve() throws IOException {
        released = new PageServer(Gearloop.in(folder, "released").installedIn(Release.INSTALLATION));
        today = new PageServer(Gearloop.in(folder, "today"));
    }

    @Test
    void pageIsServed() throws Exception {
        assertThat(today.send("GET /", "").body()).containsIgnoringCase("<!doctype html>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET /api/settings  | ''
            POST /api/settings | {"id":"memory","changes":{"syncMinutes":7}}
            POST /api/call     | {"session":"main","tool":"workspace_recall","arguments":{}}
            POST /api/send     | {"session":"main","text":"Hello"}
            POST /api/cancel   | {"session":"main"}
            POST /api/new      | {}
            POST /api/stop     | {"session":"other"}
            POST /api/answer   | {"id":"none","allow":false}
            """)
    void routeAnswersWithTheSameFields(String route, String body) throws Exception {
        HttpResponse<String> before = released.send(route, body);
        HttpResponse<String> now = today.send(route, body);

        assertThat(List.of(before.statusCode(), now.statusCode())).containsOnly(200);
        assertThat(JsonFields.shape(json(now))).containsAll(JsonFields.shape(json(before)));
    }

    @Test
    void eventsHaveTheSameFields() throws Exception {
        List<String> names = List.of("catalog", "sessions", "questions", "upsert-turn");
        for (PageServer server : List.of(released, today)) {
            server.send("POST /api/send", "{\"session\":\"main\",\"text\":\"Hello\"}");
            // Without a model the turn ends at once, and both then show it in the same state.
            await().until(() -> !json(server.send("POST /api/cancel", "{\"session\":\"main\"}"))
                    .asBoolean());
        }

        JsonNode events = today.firstEvents(names);

        assertThat(events.propertyNames()).containsAll(names);
        assertThat(JsonFields.shape(events)).containsAll(JsonFields.shape(released.firstEvents(names)));
    }

    @Test
    void settingsAreKept() throws Exception {
        ObjectNode schemas = Gearloop.JSON.createObjectNode();
        json(today.send("GET /api/settings", ""))
                .forEach(form -> schemas.set(form.path("id").asString(), form.path("schema")));

        assertThat(json(released.send("GET /api/settings", ""))).isNotEmpty().allSatisfy(form -> {
            String id = form.required("id").asString();
            assertThat(SchemaChanges.ofInput(id, form.required("schema"), schemas.path(id)))
                    .isEmpty();
        });
    }

    private static JsonNode json(HttpResponse<String> response) {
        return Gearloop.JSON.readTree(response.body());
    }
}
