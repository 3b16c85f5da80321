package dev.gearloop.langchain4j;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.Turn;
import dev.gearloop.host.RefusedRequestException;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.adapter.Conversation;
import dev.gearloop.host.adapter.Conversations;
import dev.gearloop.host.adapter.OpenTurn;
import dev.gearloop.support.Json;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.observability.api.listener.AiServiceCompletedListener;
import dev.langchain4j.observability.api.listener.AiServiceErrorListener;
import dev.langchain4j.observability.api.listener.AiServiceResponseReceivedListener;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Follows an AI service's invocations, each of which is one turn. */
record Invocations(Conversations conversations, AiServiceContext service, Consumer<String> onRelease)
        implements ToolProvider {
    static final String CUSTOMER = "gearloop.customer";
    static final String TASK_RUN = "gearloop.taskRun";

    // What LangChain4j takes for the memory id of a method that has none.
    private static final String NO_MEMORY_ID = "default";

    <T> AiServices<T> addTo(AiServices<T> services) {
        return services
                // The only callback that can refuse a request before its message enters the chat memory.
                .systemMessageTransformer((text, invocation) -> {
                    admit(invocation);
                    return text;
                })
                .toolProvider(this)
                .chatRequestTransformer(this::beforeRequest)
                .registerListeners(
                        (AiServiceResponseReceivedListener) event -> turnOf(event.invocationContext())
                                .ifPresent(turn -> Optional.ofNullable(
                                                event.response().aiMessage().text())
                                        .ifPresent(text -> turn.replied(text + "\n\n"))),
                        (AiServiceCompletedListener)
                                event -> turnOf(event.invocationContext()).ifPresent(OpenTurn::end),
                        (AiServiceErrorListener)
                                event -> turnOf(event.invocationContext()).ifPresent(OpenTurn::end));
    }

    /** So it is asked before each model request, just before the request is transformed. */
    @Override
    public boolean isDynamic() {
        return true;
    }

    @Override
    public ToolProviderResult provideTools(ToolProviderRequest request) {
        InvocationContext invocation = request.invocationContext();
        // Without what retrieval and the output format have added.
        UserMessage typed = requireNonNullElse(invocation.originalUserMessage(), request.userMessage());
        OpenTurn turn = conversationOf(invocation)
                .turn(
                        invocation.invocationId(),
                        ChatMessages.textOf(typed),
                        invocation.invocationParameters().containsKey(TASK_RUN)
                                ? Turn.Speaker.SCHEDULER
                                : Turn.Speaker.USER);
        ToolProviderResult.Builder tools = ToolProviderResult.builder();
        for (ToolDescriptor tool : turn.tools()) {
            tools.add(
                    specification(tool),
                    (call, memoryId) -> turn.call(call.name(), call.arguments()).text());
        }
        return tools.build();
    }

    private ChatRequest beforeRequest(ChatRequest request, Object memoryId) {
        OpenTurn turn = conversations
                .find(memoryId.toString())
                .flatMap(Conversation::latestTurn)
                .orElseThrow(() -> new IllegalStateException("The conversation was ended during its turn"));
        return request.toBuilder()
                .messages(turn.beforeRequest(request.messages(), new ChatMessages()))
                .build();
    }

    private void admit(InvocationContext invocation) {
        try {
            conversationOf(invocation).admit();
        } catch (RefusedRequestException e) {
            // LangChain4j has made a chat memory for it already, which nothing else would release.
            String id = String.valueOf(invocation.chatMemoryId());
            if (conversations.find(id).isEmpty()) {
                onRelease.accept(id);
            }
            throw e;
        }
    }

    private Conversation conversationOf(InvocationContext invocation) {
        Object customer = invocation.invocationParameters().get(CUSTOMER);
        if (customer != null && NO_MEMORY_ID.equals(invocation.chatMemoryId())) {
            throw new RefusedRequestException(
                    "The request names no conversation; give the method a @MemoryId parameter");
        }
        return conversations.of(
                invocation.chatMemoryId(), customer, id -> new ServiceHistory(service, invocation.chatMemoryId()));
    }

    private Optional<OpenTurn> turnOf(InvocationContext invocation) {
        return conversations
                .find(String.valueOf(invocation.chatMemoryId()))
                .flatMap(conversation -> conversation.find(invocation.invocationId()));
    }

    private static ToolSpecification specification(ToolDescriptor tool) {
        return ToolSpecification.fromJson(Json.MAPPER.writeValueAsString(
                Map.of("name", tool.name(), "description", tool.description(), "parameters", tool.inputSchema())));
    }
}
