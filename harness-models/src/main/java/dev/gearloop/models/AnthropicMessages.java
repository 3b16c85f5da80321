package dev.gearloop.models;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.support.Json;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.anthropic.AnthropicTokenUsage;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.output.TokenUsage;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Anthropic's Messages API. */
final class AnthropicMessages implements Protocol {
    // The API demands a limit. This is the highest that every current model allows.
    private static final int MAX_TOKENS = 32_000;

    /** The thinking blocks by their place in the reply. LangChain4j would join them, which breaks their signatures. */
    private final ObjectNode thinking = Json.MAPPER.createObjectNode();

    private volatile Ending ending = Ending.UNSAID;

    @Override
    public StreamingChatModel model(Endpoint endpoint, HttpClientBuilder http) {
        String address = endpoint.route().address();
        return AnthropicStreamingChatModel.builder()
                .httpClientBuilder(http)
                // Anthropic's own clients take the address without its version, so gateways give it that way.
                .baseUrl(address.endsWith("/v1") ? address : address + "/v1")
                .apiKey(requireNonNullElse(endpoint.key(), "none"))
                .modelName(endpoint.route().model())
                .maxTokens(MAX_TOKENS)
                .cacheSystemMessages(true)
                .returnThinking(true)
                .build();
    }

    @Override
    public void completeBody(ObjectNode body, List<Message> replies) {
        Iterator<Message> next = replies.iterator();
        JsonNode messages = body.path("messages");
        for (JsonNode message : messages) {
            if (message.path("role").asString().equals("assistant")) {
                ArrayNode content = message.withArrayProperty("content");
                Protocol.stateOf(next.next())
                        .forEachEntry((place, block) -> content.insert(Integer.parseInt(place), block));
            }
        }
        // A question that stands alone is not asked again, and writing to the cache costs extra.
        JsonNode last = messages.path(messages.size() - 1).path("content");
        if (body.has("tools") && last.path(last.size() - 1) instanceof ObjectNode block) {
            block.putObject("cache_control").put("type", "ephemeral");
        }
    }

    @Override
    public void onEvent(ObjectNode event) {
        String place = event.path("index").asString("");
        if (event.at("/content_block/type").asString("").endsWith("thinking")) {
            thinking.set(place, event.get("content_block").deepCopy());
        } else if (thinking.get(place) instanceof ObjectNode block) {
            Protocol.extend(block, event.path("delta"), Set.of("thinking", "signature"));
        }
        String reason = event.at("/delta/stop_reason").asString("");
        if (!reason.isEmpty()) {
            ending = switch (reason) {
                case "end_turn", "tool_use", "stop_sequence" -> Ending.WHOLE;
                case "max_tokens" -> Ending.OUTPUT_LIMIT;
                case "refusal" ->
                    Ending.refused(event.at("/delta/stop_details/explanation").asString(""));
                case "model_context_window_exceeded" ->
                    new Ending(ModelFailure.Kind.CONTEXT_FULL, "was cut off at the end of its context");
                default -> Ending.stopped(reason);
            };
        }
    }

    @Override
    public Ending ending() {
        return ending;
    }

    @Override
    public JsonNode reasoningState() {
        return thinking;
    }

    @Override
    public TokenCount count(TokenUsage usage) {
        AnthropicTokenUsage counts = (AnthropicTokenUsage) usage;
        long cached = Protocol.orZero(counts.cacheReadInputTokens());
        return new TokenCount(
                Protocol.orZero(counts.inputTokenCount()) + Protocol.orZero(counts.cacheCreationInputTokens()) + cached,
                cached,
                Protocol.orZero(counts.outputTokenCount()));
    }
}
