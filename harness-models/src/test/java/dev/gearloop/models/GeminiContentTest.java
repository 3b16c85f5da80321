package dev.gearloop.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class GeminiContentTest extends ProviderContract {
    @Override
    String provider() {
        return "gemini";
    }

    @Override
    String keyVariable() {
        return "GEMINI_API_KEY";
    }

    @Override
    Optional<String> fault(String path, Headers headers, JsonNode request) {
        if (!path.matches("/v1/models/\\w+:streamGenerateContent") || !KEY.equals(headers.getFirst("x-goog-api-key"))) {
            return Optional.of("wrong path or key");
        }
        if (request.at("/tools/0/functionDeclarations")
                .valueStream()
                .anyMatch(tool -> tool.has("parameters")
                        && tool.at("/parameters/properties").isEmpty())) {
            return Optional.of("parameters.properties: should be non-empty for OBJECT type");
        }
        int owed = 0;
        for (JsonNode content : request.path("contents")) {
            if (content.findValues("functionResponse").size() != owed) {
                return Optional.of(
                        "Please ensure that the number of function response parts is equal to the number of function call parts");
            }
            List<JsonNode> calls = content.findParents("functionCall");
            Set<String> valid =
                    Set.of("skip_thought_signature_validator", path.contains("thinker") ? SIGNATURE : "another");
            if (!calls.isEmpty()
                    && !valid.contains(calls.get(0).path("thoughtSignature").asString(""))) {
                return Optional.of("Function call is missing a thought_signature in functionCall parts");
            }
            owed = calls.size();
        }
        return Optional.empty();
    }

    @Override
    HttpHandler reply(String text, End end) {
        String last = switch (end) {
            case WHOLE -> finish("STOP");
            case LIMIT -> finish("MAX_TOKENS");
            case FILTERED -> finish("SAFETY");
            case UNSAID -> "{}";
            case RATE_LIMIT ->
                "{'error': {'code': 429, 'status': 'RESOURCE_EXHAUSTED', 'message': 'Resource exhausted'}}";
        };
        return events(List.of(parts("{'text': '" + text + "'}"), last));
    }

    @Override
    HttpHandler paintsTwice() {
        return events(List.of(
                parts("{'functionCall': {'name': 'paint', 'args': {}}, 'thoughtSignature': '" + SIGNATURE + "'}"),
                parts("{'functionCall': {'name': 'paint'}}"),
                finish("STOP")));
    }

    @Override
    HttpHandler contextFull() {
        return error(400, "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)");
    }

    private static String parts(String parts) {
        return "{'candidates': [{'content': {'role': 'model', 'parts': [" + parts + "]}}]}";
    }

    private static String finish(String reason) {
        return "{'candidates': [{'finishReason': '" + reason
                + "'}], 'usageMetadata': {'promptTokenCount': 30, 'cachedContentTokenCount': 10, 'candidatesTokenCount': 2, 'thoughtsTokenCount': 3}}";
    }

    @Test
    void blockedPromptSaysSoAndIsNotSentAgain() throws IOException {
        script.addAll(
                List.of(events(List.of("{'promptFeedback': {'blockReason': 'PROHIBITED_CONTENT'}}")), reply("Hello")));

        assertThat(say("Forbidden").text()).contains("content filter (PROHIBITED_CONTENT)");
        assertThat(say("Hi").replied()).isTrue();
        assertThat(lastRequest().toString()).doesNotContain("Forbidden");
    }

    @Test
    void reasonThatIsNotKnownYetIsNamed() throws IOException {
        script.add(events(List.of(parts("{'text': 'Half'}"), finish("SOMETHING_NEW"))));

        assertThat(say("Hello").text()).contains("SOMETHING_NEW");
    }

    @Test
    void toolsKeepTheirWholeSchemas() throws IOException {
        script.add(reply("One"));
        say("First");

        assertThat(lastRequest()
                        .at("/tools/0/functionDeclarations")
                        .findValues("parametersJsonSchema")
                        .toString())
                .contains("time_zone");
    }
}
