package dev.gearloop.spring;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.host.adapter.MessageFormat;
import dev.gearloop.host.adapter.OpenTurn;
import java.util.List;
import java.util.Optional;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Runs inside the loop of tool calls, and so before each model request. */
final class StepAdvisor implements CallAdvisor, StreamAdvisor, MessageFormat<Message> {
    @Override
    public String getName() {
        return "gearloop-step";
    }

    @Override
    public int getOrder() {
        return Ordered.LOWEST_PRECEDENCE - 100;
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        return chain.nextCall(withContext(request));
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Mono.fromSupplier(() -> withContext(request))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMapMany(chain::nextStream);
    }

    @Override
    public Optional<String> userText(Message message) {
        return message instanceof UserMessage
                ? Optional.of(requireNonNullElse(message.getText(), ""))
                : Optional.empty();
    }

    @Override
    public Message withText(Message userMessage, String text) {
        return ((UserMessage) userMessage)
                .mutate()
                .text(userMessage.getText() + "\n\n" + text)
                .build();
    }

    @Override
    public boolean isSystem(Message message) {
        return message instanceof SystemMessage;
    }

    @Override
    public Message userMessage(String text) {
        return new UserMessage(text);
    }

    private ChatClientRequest withContext(ChatClientRequest request) {
        if (!(request.context().get(TurnAdvisor.TURN) instanceof OpenTurn turn)) {
            throw new IllegalStateException("Give the chat client all of Gearloop.advisors()");
        }
        List<Message> messages = turn.beforeRequest(request.prompt().getInstructions(), this);
        return request.mutate()
                .prompt(request.prompt().mutate().messages(messages).build())
                .build();
    }
}
