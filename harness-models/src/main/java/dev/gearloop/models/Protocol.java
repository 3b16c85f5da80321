package dev.gearloop.models;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.TokenCount;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.output.TokenUsage;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One request in a provider's protocol. LangChain4j writes the request and reads the reply. An implementation adds what
 * it leaves out: the fields that must be sent back, and why a reply ended.
 */
interface Protocol {
    StreamingChatModel model(Endpoint endpoint, HttpClientBuilder http);

    /** Changes the body that LangChain4j wrote. The replies are the history's assistant messages, in order. */
    void completeBody(ObjectNode body, List<Message> replies);

    /** Sees an event of the stream before LangChain4j does, and may change it. */
    void onEvent(ObjectNode event);

    Ending ending();

    /** Returns what this model needs back with the reply. */
    JsonNode reasoningState();

    TokenCount count(TokenUsage usage);

    static long orZero(@Nullable Integer count) {
        return count == null ? 0 : count;
    }

    static JsonNode stateOf(Message reply) {
        return reply.reasoningState() == null
                ? MissingNode.getInstance()
                : reply.reasoningState().data();
    }

    /** Adds a streamed piece to a block: the named texts grow, and its other values replace the block's. */
    static void extend(ObjectNode block, JsonNode piece, Set<String> growing) {
        piece.forEachEntry((name, value) -> {
            if (growing.contains(name)) {
                block.put(name, block.path(name).asString("") + value.asString(""));
            } else if (!value.isNull() && !name.equals("type")) {
                block.set(name, value);
            }
        });
    }
}
