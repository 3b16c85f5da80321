package dev.gearloop.models;

import static java.util.stream.Collectors.joining;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.support.Json;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.model.output.TokenUsage;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** OpenAI's Chat Completions, with the ways in which other servers speak it. */
final class ChatCompletions implements Protocol {
    private static final String REASONING_CONTENT = "reasoning_content";
    private static final String REASONING_DETAILS = "reasoning_details";
    private static final String EXTRA_CONTENT = "extra_content";
    private static final String REASONING_FIELD = "reasoningField";

    private final Workarounds workarounds;
    private final ObjectNode state = Json.MAPPER.createObjectNode();
    private final StreamedCalls calls = new StreamedCalls();
    private final StringBuilder refusal = new StringBuilder();
    private volatile Ending ending = Ending.UNSAID;

    ChatCompletions(Workarounds workarounds) {
        this.workarounds = workarounds;
    }

    @Override
    public StreamingChatModel model(Endpoint endpoint, HttpClientBuilder http) {
        return OpenAiStreamingChatModel.builder()
                .httpClientBuilder(http)
                .baseUrl(endpoint.route().address())
                .apiKey(endpoint.key())
                .modelName(endpoint.route().model())
                .returnThinking(true)
                .build();
    }

    @Override
    public void completeBody(ObjectNode body, List<Message> replies) {
        Optional<String> field = workarounds.has(Workarounds.Quirk.REASONING_CONTENT)
                ? Optional.of(REASONING_CONTENT)
                : Optional.empty();
        Iterator<Message> next = replies.iterator();
        ArrayNode messages = Json.MAPPER.createArrayNode();
        String lastRole = "";
        for (JsonNode message : body.path("messages")) {
            String role = message.path("role").asString();
            if (role.equals("assistant")) {
                Message reply = next.next();
                // Once a model has used a field, it gets it on each later reply, even empty.
                if (Protocol.stateOf(reply).has(REASONING_FIELD)) {
                    field = Optional.of(
                            Protocol.stateOf(reply).get(REASONING_FIELD).asString());
                }
                restore(message.asObject(), reply, field);
            }
            if (role.equals("user")
                    && lastRole.equals("tool")
                    && workarounds.has(Workarounds.Quirk.NO_USER_AFTER_TOOL)) {
                messages.addObject().put("role", "assistant").put("content", "I have the results.");
            }
            messages.add(message);
            lastRole = role;
        }
        body.set("messages", messages);
    }

    private static void restore(ObjectNode message, Message reply, Optional<String> reasoningField) {
        JsonNode saved = Protocol.stateOf(reply);
        reasoningField.ifPresent(field -> message.put(field, reply.reasoning()));
        saved.optional(REASONING_DETAILS).ifPresent(details -> message.set(REASONING_DETAILS, details));
        saved.path(EXTRA_CONTENT).forEachEntry((position, extra) -> {
            if (message.path("tool_calls").path(Integer.parseInt(position)) instanceof ObjectNode call) {
                call.set(EXTRA_CONTENT, extra);
            }
        });
    }

    @Override
    public void onEvent(ObjectNode event) {
        JsonNode choice = event.at("/choices/0");
        if (choice.path("delta") instanceof ObjectNode delta) {
            readReasoning(delta);
            refusal.append(delta.path("refusal").asString(""));
            for (JsonNode call : delta.path("tool_calls")) {
                int position = calls.add(call);
                call.optional(EXTRA_CONTENT)
                        .filter(JsonNode::isObject)
                        .ifPresent(
                                extra -> state.withObjectProperty(EXTRA_CONTENT).set(String.valueOf(position), extra));
            }
            delta.remove("tool_calls");
        }
        String reason = choice.path("finish_reason").asString("");
        if (!reason.isEmpty()) {
            choice.withObjectProperty("delta").set("tool_calls", calls.takeWhole());
            ending = switch (reason.toLowerCase(Locale.ROOT)) {
                case "length", "max_tokens", "model_length" -> Ending.OUTPUT_LIMIT;
                case "content_filter", "safety", "sensitive" -> Ending.filtered(reason);
                case "refusal" -> Ending.refused(refusal.toString());
                case "error", "abort", "insufficient_system_resource", "malformed_function_call" ->
                    Ending.stopped(reason);
                default -> refusal.isEmpty() ? Ending.WHOLE : Ending.refused(refusal.toString());
            };
        }
    }

    /** Moves reasoning to the one field that LangChain4j reads. */
    private void readReasoning(ObjectNode delta) {
        for (String field : List.of("reasoning", REASONING_CONTENT)) {
            if (delta.path(field).isString()) {
                state.put(REASONING_FIELD, field);
            }
        }
        if (!delta.path(REASONING_CONTENT).isString() && delta.path("reasoning").isString()) {
            delta.set(REASONING_CONTENT, delta.get("reasoning"));
        }
        delta.remove("reasoning");
        delta.path(REASONING_DETAILS).forEach(this::addDetail);
        // Mistral's reasoning models send a list of parts.
        if (delta.path("content") instanceof ArrayNode parts) {
            delta.put(
                    "content",
                    parts.valueStream()
                            .map(part -> part.path("text").asString(""))
                            .collect(joining()));
            delta.put(
                    REASONING_CONTENT,
                    parts.findValues("thinking").stream()
                            .flatMap(thinking -> thinking.findValuesAsString("text").stream())
                            .collect(joining()));
        }
    }

    /** OpenRouter streams the signed reasoning of the model behind it in pieces, and wants it back whole. */
    private void addDetail(JsonNode piece) {
        ArrayNode details = state.withArrayProperty(REASONING_DETAILS);
        if (details.path(details.size() - 1) instanceof ObjectNode last
                && !piece.has("data")
                && last.path("type").equals(piece.path("type"))
                && last.path("index").equals(piece.path("index"))) {
            Protocol.extend(last, piece, Set.of("text", "summary"));
        } else {
            details.add(piece.deepCopy());
        }
    }

    @Override
    public Ending ending() {
        return ending;
    }

    @Override
    public JsonNode reasoningState() {
        return state;
    }

    @Override
    public TokenCount count(TokenUsage usage) {
        return countOf(usage);
    }

    static TokenCount countOf(TokenUsage usage) {
        Integer cached = usage instanceof OpenAiTokenUsage openAi && openAi.inputTokensDetails() != null
                ? openAi.inputTokensDetails().cachedTokens()
                : null;
        return new TokenCount(
                Protocol.orZero(usage.inputTokenCount()),
                Protocol.orZero(cached),
                Protocol.orZero(usage.outputTokenCount()));
    }
}
