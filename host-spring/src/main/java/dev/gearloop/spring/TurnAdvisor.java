package dev.gearloop.spring;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.Turn;
import dev.gearloop.host.adapter.ChatHistory;
import dev.gearloop.host.adapter.Conversations;
import dev.gearloop.host.adapter.OpenTurn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Surrounds a whole request, with all its tool calls: it refuses it or begins a turn, adds the tools, and ends the turn. */
record TurnAdvisor(Conversations conversations, Function<String, ChatHistory> histories)
        implements CallAdvisor, StreamAdvisor {
    static final String TURN = "gearloop.turn";

    @Override
    public String getName() {
        return "gearloop-turn";
    }

    /** Before the chat memory, so that a refused message is not stored. */
    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE + 100;
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        OpenTurn turn = begin(request);
        try {
            ChatClientResponse response = chain.nextCall(within(turn, request));
            note(turn, response);
            return response;
        } finally {
            turn.end();
        }
    }

    // Hooks block, so they must stay off the event loop.
    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Flux.usingWhen(
                Mono.fromSupplier(() -> begin(request)).subscribeOn(Schedulers.boundedElastic()),
                turn -> chain.nextStream(within(turn, request)).doOnNext(piece -> note(turn, piece)),
                turn -> Mono.fromRunnable(turn::end).subscribeOn(Schedulers.boundedElastic()));
    }

    private OpenTurn begin(ChatClientRequest request) {
        Map<String, @Nullable Object> context = request.context();
        return conversations
                .of(context.get(ChatMemory.CONVERSATION_ID), context.get(Gearloop.CUSTOMER), histories)
                .admit()
                .turn(
                        new Object(),
                        requireNonNullElse(request.prompt().getUserMessage().getText(), ""),
                        context.containsKey(Gearloop.TASK_RUN) ? Turn.Speaker.SCHEDULER : Turn.Speaker.USER);
    }

    private static ChatClientRequest within(OpenTurn turn, ChatClientRequest request) {
        Prompt prompt = request.prompt();
        if (prompt.getOptions() instanceof ToolCallingChatOptions options) {
            List<ToolCallback> tools = new ArrayList<>(requireNonNullElse(options.getToolCallbacks(), List.of()));
            turn.tools().forEach(tool -> tools.add(new PluginTool(turn, tool)));
            ToolCallingChatOptions.validateToolCallbacks(tools);
            prompt = prompt.mutate()
                    .chatOptions(options.mutate().toolCallbacks(tools).build())
                    .build();
        }
        return request.mutate().prompt(prompt).context(TURN, turn).build();
    }

    private static void note(OpenTurn turn, ChatClientResponse response) {
        Optional.ofNullable(response.chatResponse())
                .map(ChatResponse::getResult)
                .ifPresent(result -> turn.replied(result.getOutput().getText()));
    }
}
