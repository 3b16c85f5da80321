package dev.gearloop.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ResponsesTest extends ProviderContract {
    private static final String USAGE =
            "'usage': {'input_tokens': 30, 'output_tokens': 5, 'input_tokens_details': {'cached_tokens': 10}}";

    @Override
    String provider() {
        return "openai";
    }

    @Override
    String keyVariable() {
        return "OPENAI_API_KEY";
    }

    @Override
    Optional<String> fault(String path, Headers headers, JsonNode request) {
        if (!path.equals("/v1/responses") || !("Bearer " + KEY).equals(headers.getFirst("Authorization"))) {
            return Optional.of("wrong path or key");
        }
        String model = request.path("model").asString();
        if (model.equals("plain") && request.has("include")) {
            return Optional.of("Encrypted content is not supported with this model.");
        }
        Set<String> open = new HashSet<>();
        String lastType = "";
        for (JsonNode item : request.path("input")) {
            String type = item.path("type").asString();
            if (type.equals("reasoning") && (item.has("id") || !item.has("summary") || !model.equals("thinker"))) {
                return Optional.of("The item is not stored, or its encrypted content could not be verified");
            }
            if (lastType.equals("reasoning") && item.path("role").asString("").equals("user")) {
                return Optional.of("An item of type reasoning was provided without its required following item");
            }
            if (type.equals("function_call")) {
                open.add(item.path("call_id").asString());
            } else if (type.equals("function_call_output")
                    && !open.remove(item.path("call_id").asString())) {
                return Optional.of("No tool call found for function call output");
            }
            lastType = type;
        }
        return open.isEmpty() ? Optional.empty() : Optional.of("No tool output found for function call");
    }

    @Override
    HttpHandler reply(String text, End end) {
        String output = "'output': [{'type': 'message', 'content': [{'type': 'output_text', 'text': '" + text
                + "'}]}], " + USAGE;
        String incomplete =
                "{'type': 'response.incomplete', 'response': {'incomplete_details': {'reason': '%s'}, " + output + "}}";
        String last = switch (end) {
            case WHOLE ->
                "{'type': 'response.completed', 'response': {'status': 'completed', 'error': null, " + output + "}}";
            case LIMIT -> incomplete.formatted("max_output_tokens");
            case FILTERED -> incomplete.formatted("content_filter");
            case UNSAID -> "{'type': 'response.output_text.done'}";
            case RATE_LIMIT ->
                "{'type': 'response.failed', 'response': {'error': {'code': 'rate_limit_exceeded', 'message': 'Try again in 2s'}}}";
        };
        return events(List.of("{'type': 'response.output_text.delta', 'delta': '" + text + "'}", last));
    }

    @Override
    HttpHandler paintsTwice() {
        String call =
                "{'type': 'response.output_item.done', 'item': {'type': 'function_call', 'id': 'fc_%1$s', 'call_id': '%1$s', 'name': 'paint', 'arguments': '{}'}}";
        String reasoning =
                "{'type': 'reasoning', 'id': 'rs_1', 'summary': [], 'encrypted_content': '" + SIGNATURE + "'}";
        return events(List.of(
                call.formatted("a"),
                call.formatted("b"),
                "{'type': 'response.completed', 'response': {'output': [" + reasoning + "]}}"));
    }

    /** It comes in the stream, after the status 200. */
    @Override
    HttpHandler contextFull() {
        return events(
                List.of(
                        "{'type': 'error', 'code': 'context_length_exceeded', 'message': 'Your input exceeds the context window'}"));
    }

    @Test
    void nothingIsStoredAtTheProvider() throws IOException {
        script.add(reply("One"));
        say("First");

        assertThat(lastRequest().path("store").asBoolean(true)).isFalse();
    }

    @Test
    void modelThatDoesNotReasonIsAskedWithoutEncryptedContent() throws IOException {
        settings.put("model", "plain");
        script.add(reply("One"));

        assertThat(say("First").text()).isEqualTo("One");
    }

    @Test
    void refusalIsShown() throws IOException {
        script.add(
                events(
                        List.of(
                                "{'type': 'response.completed', 'response': {'output': [{'type': 'message', 'content': [{'type': 'refusal', 'refusal': 'No'}]}]}}")));

        assertThat(say("Hello").text()).endsWith("refused to answer: No");
    }
}
