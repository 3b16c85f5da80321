package dev.gearloop.spring;

import dev.gearloop.host.Host;
import dev.gearloop.host.RefusedRequestException;
import dev.gearloop.host.adapter.ChatHistory;
import dev.gearloop.host.adapter.Conversations;
import dev.gearloop.scheduler.TaskRun;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.memory.ChatMemory;

/**
 * Gives Spring AI's chat clients the plugins' tools and hooks. The starter makes this bean. Thread-safe.
 *
 * <pre>{@code
 * ChatClient chat = builder.defaultAdvisors(gearloop.advisors()).build();
 * chat.prompt(message).advisors(Gearloop.request(conversationId, customerId)).call().content();
 * }</pre>
 *
 * @since 0.2.0
 */
public final class Gearloop {
    /** The advisor parameter that names a request's customer. {@link ChatMemory#CONVERSATION_ID} names its conversation. */
    public static final String CUSTOMER = "gearloop.customer";

    static final String TASK_RUN = "gearloop.taskRun";

    private final Host host;
    private final Conversations conversations;
    private final Function<String, ChatHistory> histories;

    Gearloop(Host host, Conversations conversations, Function<String, ChatHistory> histories) {
        this.host = host;
        this.conversations = conversations;
        this.histories = histories;
    }

    /**
     * Returns the parameters of one customer's request. Their conversation reaches only their own workspace.
     * Without a customer the request is refused, unless {@code gearloop.confine} is false.
     */
    public static Consumer<ChatClient.AdvisorSpec> request(String conversationId, @Nullable String customer) {
        return advisors -> {
            advisors.param(ChatMemory.CONVERSATION_ID, conversationId);
            Optional.ofNullable(customer).ifPresent(key -> advisors.param(CUSTOMER, key));
        };
    }

    /** Returns the parameters with which to deliver a scheduled prompt, so that no plugin takes it for a person's words. */
    public static Consumer<ChatClient.AdvisorSpec> scheduled(TaskRun run) {
        return request(run.sessionId(), run.confinedTo().orElse(null))
                .andThen(advisors -> advisors.param(TASK_RUN, run.id()));
    }

    /**
     * Returns the advisors for a chat client, blocking or streaming. One runs first: it adds the tools as callbacks, and ends the
     * turn. The other runs last, and adds the plugins' context to each model request, but not to the chat memory.
     *
     * <p>A request is refused with a {@link RefusedRequestException} if it names no conversation, no customer, or another
     * customer's conversation.
     */
    public List<Advisor> advisors() {
        return List.of(new TurnAdvisor(conversations, histories), new StepAdvisor());
    }

    public Host host() {
        return host;
    }

    /** Releases a conversation now, as happens by itself when it is idle. A later request opens it again. */
    public void end(String conversationId) {
        conversations.end(conversationId);
    }

    /** Releases a customer's conversations and {@linkplain Host#erase erases} their workspace. Your chat memory is yours to clear. */
    public List<String> erase(String customer) {
        return conversations.erase(customer);
    }
}
