package dev.gearloop.memory;

import dev.gearloop.stub.ScriptedModel;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a scripted model answers when memory asks it to learn. */
public final class Proposals {
    public static final String NONE = "{\"operations\":[]}";

    private Proposals() {}

    /** Answers with one operation that cites the given speaker's turn, and replaces every known entry if it supersedes. */
    public static Function<ScriptedModel.Request, String> proposes(String action, String speaker, String text) {
        return request -> {
            JsonNode input = JsonMapper.shared().readTree(request.text());
            List<JsonNode> from = input.path("turns")
                    .valueStream()
                    .filter(turn -> turn.path("speaker").asString().equals(speaker))
                    .map(turn -> turn.get("id"))
                    .toList();
            List<JsonNode> replaces =
                    action.equals("add") ? List.of() : input.path("known").findValues("id");
            return "```json\n"
                    + JsonMapper.shared()
                            .writeValueAsString(Map.of(
                                    "operations",
                                    List.of(Map.of(
                                            "action", action, "text", text, "from", from, "replaces", replaces))))
                    + "\n```";
        };
    }
}
