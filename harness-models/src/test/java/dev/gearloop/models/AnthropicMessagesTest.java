package dev.gearloop.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.core.model.Models;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AnthropicMessagesTest extends ProviderContract {
    private static final String START =
            "{'type': 'message_start', 'message': {'usage': {'input_tokens': 15, 'cache_creation_input_tokens': 5, 'cache_read_input_tokens': 10}}}";
    private static final JsonNode THINKING =
            json("{'type': 'thinking', 'thinking': 'Let me paint', 'signature': '" + SIGNATURE + "'}");

    @Override
    String provider() {
        return "anthropic";
    }

    @Override
    String keyVariable() {
        return "ANTHROPIC_API_KEY";
    }

    @Override
    Optional<String> fault(String path, Headers headers, JsonNode request) {
        if (!path.equals("/v1/messages")
                || !KEY.equals(headers.getFirst("x-api-key"))
                || !headers.containsKey("anthropic-version")) {
            return Optional.of("wrong path, key or version");
        }
        if (!request.has("max_tokens") || request.findValues("cache_control").size() > 4) {
            return Optional.of("max_tokens is required, and at most 4 blocks may have cache_control");
        }
        Set<String> open = new HashSet<>();
        for (JsonNode message : request.path("messages")) {
            Set<String> owed = new HashSet<>(open);
            open.clear();
            for (JsonNode block : message.path("content")) {
                boolean fits = switch (block.path("type").asString()) {
                    case "thinking" ->
                        block.equals(THINKING)
                                && request.path("model").asString().equals("thinker");
                    case "text" -> !block.path("text").asString().isBlank();
                    case "tool_use" ->
                        block.path("id").asString().matches("[\\w-]+")
                                && block.path("input").isObject()
                                && open.add(block.path("id").asString());
                    case "tool_result" -> owed.remove(block.path("tool_use_id").asString());
                    default -> true;
                };
                if (!fits) {
                    return Optional.of("Invalid block: " + block);
                }
            }
            if (!owed.isEmpty()) {
                return Optional.of("tool_use ids were found without tool_result blocks immediately after");
            }
        }
        return Optional.empty();
    }

    @Override
    HttpHandler reply(String text, End end) {
        List<String> last = switch (end) {
            case WHOLE -> stop("end_turn");
            case LIMIT -> stop("max_tokens");
            case FILTERED -> stop("refusal");
            case UNSAID -> List.of();
            case RATE_LIMIT ->
                List.of("{'type': 'error', 'error': {'type': 'overloaded_error', 'message': 'Overloaded'}}");
        };
        return stream(List.of(
                block(0, "{'type': 'text', 'text': ''}", "{'type': 'text_delta', 'text': '" + text + "'}"), last));
    }

    @Override
    HttpHandler paintsTwice() {
        return stream(List.of(thinking(0), paint(1, "toolu_a"), thinking(2), paint(3, "toolu_b"), stop("tool_use")));
    }

    @Override
    HttpHandler contextFull() {
        return error(400, "prompt is too long: 208310 tokens > 200000 maximum");
    }

    private static List<String> thinking(int index) {
        return block(
                index,
                "{'type': 'thinking', 'thinking': '', 'signature': ''}",
                "{'type': 'thinking_delta', 'thinking': 'Let me '}",
                "{'type': 'thinking_delta', 'thinking': 'paint'}",
                "{'type': 'signature_delta', 'signature': '" + SIGNATURE + "'}");
    }

    private static List<String> paint(int index, String id) {
        return block(index, "{'type': 'tool_use', 'id': '" + id + "', 'name': 'paint', 'input': {}}");
    }

    private static List<String> block(int index, String start, String... deltas) {
        List<String> events = new ArrayList<>();
        events.add("{'type': 'content_block_start', 'index': " + index + ", 'content_block': " + start + "}");
        Stream.of(deltas)
                .forEach(delta ->
                        events.add("{'type': 'content_block_delta', 'index': " + index + ", 'delta': " + delta + "}"));
        events.add("{'type': 'content_block_stop', 'index': " + index + "}");
        return events;
    }

    private static List<String> stop(String reason) {
        return List.of(
                "{'type': 'message_delta', 'delta': {'stop_reason': '" + reason + "'}, 'usage': {'output_tokens': 5}}",
                "{'type': 'message_stop'}");
    }

    private static HttpHandler stream(List<List<String>> parts) {
        return events(Stream.concat(
                        Stream.of(START, "{'type': 'ping'}"), parts.stream().flatMap(List::stream))
                .toList());
    }

    @Test
    void thinkingBlocksGoBackApartAndInTheirPlaces() throws IOException {
        script.addAll(List.of(paintsTwice(), reply("Two dots")));
        say("Paint");

        assertThat(lastRequest().at("/messages/1/content").findValuesAsString("type"))
                .containsExactly("thinking", "tool_use", "thinking", "tool_use");
    }

    @Test
    void instructionsAndTheLastMessageAreMarkedForTheCache() throws IOException {
        script.addAll(List.of(reply("One"), reply("Two")));
        say("First");
        say("Second");

        assertThat(lastRequest().at("/system/0/cache_control/type").asString()).isEqualTo("ephemeral");
        assertThat(lastRequest().at("/messages/2/content/0/cache_control/type").asString())
                .isEqualTo("ephemeral");
    }

    @Test
    void addressWithoutItsVersionWorks() throws IOException {
        settings.put("baseUrl", address().replace("/v1", "/"));
        script.add(reply("One"));

        assertThat(say("First").text()).isEqualTo("One");
    }

    @Test
    void callsOfAnotherProviderGetIdsThatThisOneTakes() throws Exception {
        Message asked = Message.of("turn", Message.Role.ASSISTANT, "", now);
        ToolRequest call = new ToolRequest("functions.paint:0", "paint", "{}");
        List<Message> history = List.of(
                Message.of("turn", Message.Role.USER, "Paint", now),
                asked.withContent("", "Unsigned", List.of(call)),
                Message.of("turn", Message.Role.TOOL, "", now).withContent("Done", "", List.of(call)));
        script.add(reply("One dot"));
        conversation();

        Models.Reply reply = harness.models()
                .complete(
                        "thinker",
                        new Models.Request("Help", history, List.of(), ZoneOffset.UTC),
                        (text, reasoning) -> {});

        assertThat(reply.text()).isEqualTo("One dot");
    }
}
