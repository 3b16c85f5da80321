package dev.gearloop.models;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.support.Json;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiResponsesStreamingChatModel;
import dev.langchain4j.model.output.TokenUsage;
import java.util.Iterator;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** OpenAI's Responses API. Nothing is stored there, so the reasoning comes encrypted and is sent back. */
final class Responses implements Protocol {
    private final Workarounds workarounds;
    private final ArrayNode reasoning = Json.MAPPER.createArrayNode();
    private volatile Ending ending = Ending.UNSAID;

    Responses(Workarounds workarounds) {
        this.workarounds = workarounds;
    }

    @Override
    public StreamingChatModel model(Endpoint endpoint, HttpClientBuilder http) {
        return OpenAiResponsesStreamingChatModel.builder()
                .httpClientBuilder(http)
                .baseUrl(endpoint.route().address())
                .apiKey(endpoint.key())
                .modelName(endpoint.route().model())
                .store(false)
                .include(
                        workarounds.has(Workarounds.Quirk.NO_ENCRYPTED_REASONING)
                                ? List.of()
                                : List.of("reasoning.encrypted_content"))
                .build();
    }

    // LangChain4j would send back only the first of a reply's reasoning items.
    @Override
    public void completeBody(ObjectNode body, List<Message> replies) {
        Iterator<Message> next = replies.iterator();
        ArrayNode input = Json.MAPPER.createArrayNode();
        boolean inReply = false;
        for (JsonNode item : body.path("input")) {
            boolean isModels = item.path("role").asString("").equals("assistant")
                    || item.path("type").asString("").equals("function_call");
            if (isModels && !inReply) {
                Protocol.stateOf(next.next()).forEach(input::add);
            }
            input.add(item);
            inReply = isModels;
        }
        body.set("input", input);
    }

    @Override
    public void onEvent(ObjectNode event) {
        JsonNode response = event.path("response");
        switch (event.path("type").asString("")) {
            case "response.completed" -> {
                List<String> refusals = response.path("output").findValuesAsString("refusal");
                response.path("output")
                        .valueStream()
                        .filter(item -> item.path("type").asString("").equals("reasoning")
                                && item.hasNonNull("encrypted_content"))
                        .forEach(item -> reasoning.add(
                                item.deepCopy().asObject().retain("type", "summary", "encrypted_content")));
                ending = refusals.isEmpty() ? Ending.WHOLE : Ending.refused(String.join(" ", refusals));
            }
            case "response.incomplete" -> {
                String reason = response.at("/incomplete_details/reason").asString("incomplete");
                ending = switch (reason) {
                    case "max_output_tokens" -> Ending.OUTPUT_LIMIT;
                    case "content_filter" -> Ending.filtered(reason);
                    default -> Ending.stopped(reason);
                };
            }
            case "response.failed" -> ending = Ending.stopped("failed");
            default -> {}
        }
    }

    @Override
    public Ending ending() {
        return ending;
    }

    @Override
    public JsonNode reasoningState() {
        return reasoning;
    }

    @Override
    public TokenCount count(TokenUsage usage) {
        return ChatCompletions.countOf(usage);
    }
}
