package dev.gearloop.models;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.support.Json;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiTokenUsage;
import dev.langchain4j.model.output.TokenUsage;
import java.util.Iterator;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Gemini's own API. */
final class GeminiContent implements Protocol {
    private static final String SIGNATURE = "thoughtSignature";
    // What Google documents for a call that another model made.
    private static final String NO_SIGNATURE = "skip_thought_signature_validator";
    private static final String TEXT = "text";

    /** The signatures by their call's position, or that of a reply's text. */
    private final ObjectNode signatures = Json.MAPPER.createObjectNode();

    private int calls;
    private volatile Ending ending = Ending.UNSAID;

    @Override
    public StreamingChatModel model(Endpoint endpoint, HttpClientBuilder http) {
        String address = endpoint.route().address();
        return GoogleAiGeminiStreamingChatModel.builder()
                .httpClientBuilder(http)
                .baseUrl(address.matches(".*/v1\\w*") ? address : address + "/v1beta")
                .apiKey(endpoint.key())
                .modelName(endpoint.route().model().replaceFirst("^models/", ""))
                .returnThinking(true)
                .build();
    }

    @Override
    public void completeBody(ObjectNode body, List<Message> replies) {
        Iterator<Message> next = replies.iterator();
        ArrayNode contents = Json.MAPPER.createArrayNode();
        for (JsonNode content : body.path("contents")) {
            JsonNode last = contents.path(contents.size() - 1);
            if (isResult(content) && isResult(last)) {
                // The results of one reply's calls must come as one turn.
                last.withArrayProperty("parts").addAll(content.withArrayProperty("parts"));
                continue;
            }
            if (content.path("role").asString("").equals("model")) {
                sign(content.path("parts"), Protocol.stateOf(next.next()));
            }
            contents.add(content);
        }
        body.set("contents", contents);
        // Only a tool without arguments has this field, and Gemini refuses an object without properties.
        body.at("/tools/0/functionDeclarations").forEach(tool -> tool.asObject().remove("parameters"));
    }

    private static boolean isResult(JsonNode content) {
        return content.at("/parts/0").has("functionResponse");
    }

    private static void sign(JsonNode parts, JsonNode saved) {
        int position = 0;
        for (JsonNode part : parts) {
            String key = part.has("functionCall") ? String.valueOf(position++) : TEXT;
            if (saved.has(key) || key.equals("0")) {
                part.asObject().put(SIGNATURE, saved.path(key).asString(NO_SIGNATURE));
            }
        }
    }

    @Override
    public void onEvent(ObjectNode event) {
        JsonNode candidate = event.at("/candidates/0");
        for (JsonNode part : candidate.at("/content/parts")) {
            String key = part.has("functionCall") ? String.valueOf(calls++) : TEXT;
            part.optional(SIGNATURE).ifPresent(signature -> signatures.set(key, signature));
        }
        event.optional("promptFeedback")
                .flatMap(feedback -> feedback.optional("blockReason"))
                .ifPresent(reason -> ending = Ending.filtered(reason.asString()));
        // Taken out, because LangChain4j fails on a reason that it does not know.
        if (candidate.hasNonNull("finishReason")) {
            String reason = candidate.asObject().remove("finishReason").asString();
            ending = switch (reason) {
                case "STOP" -> Ending.WHOLE;
                case "MAX_TOKENS" -> Ending.OUTPUT_LIMIT;
                case "SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII" -> Ending.filtered(reason);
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
        return signatures;
    }

    @Override
    public TokenCount count(TokenUsage usage) {
        GoogleAiGeminiTokenUsage counts = (GoogleAiGeminiTokenUsage) usage;
        return new TokenCount(
                Protocol.orZero(counts.inputTokenCount()),
                Protocol.orZero(counts.cachedContentTokenCount()),
                Protocol.orZero(counts.outputTokenCount()) + Protocol.orZero(counts.thoughtsTokenCount()));
    }
}
