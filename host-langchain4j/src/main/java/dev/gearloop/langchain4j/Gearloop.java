package dev.gearloop.langchain4j;

import dev.gearloop.api.ModelService;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import dev.gearloop.host.RefusedRequestException;
import dev.gearloop.host.adapter.Conversations;
import dev.gearloop.scheduler.TaskDelivery;
import dev.gearloop.scheduler.TaskRun;
import dev.gearloop.scheduler.adapter.ServiceHost;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives LangChain4j's AI services the plugins' tools and hooks. Thread-safe.
 *
 * <p>A request's {@code @MemoryId} names its conversation, and its {@link InvocationParameters} name its {@link #customer}. The
 * plugins' context is added to each model request, and not to the chat memory.
 *
 * <pre>{@code
 * Gearloop gearloop = Gearloop.builder(Host.builder().pluginsFolder(folder)).build();
 * Assistant assistant = gearloop.addTo(AiServices.builder(Assistant.class).chatModel(model).chatMemoryProvider(memories)).build();
 * assistant.chat(conversationId, message, Gearloop.customer(customerId));
 * }</pre>
 *
 * @since 0.2.0
 */
public final class Gearloop implements AutoCloseable {
    private final ServiceHost service;
    private final Consumer<String> onRelease;

    private Gearloop(Builder builder) {
        Conversations.Options options = new Conversations.Options(
                builder.confines, builder.delivery != null, builder.idleTime, builder.onRelease);

        service = ServiceHost.start(builder.host, Optional.ofNullable(builder.delivery), options);
        onRelease = builder.onRelease;
    }

    /** Starts from a host that is not built yet. */
    public static Builder builder(Host.Builder host) {
        return new Builder(host);
    }

    /**
     * Returns the parameters of one customer's request. Their conversation reaches only their own workspace.
     * Without a customer the request is refused, unless the adapter is {@link Builder#unconfined}.
     */
    public static InvocationParameters customer(@Nullable String customer) {
        return customer == null
                ? new InvocationParameters()
                : InvocationParameters.from(Invocations.CUSTOMER, customer);
    }

    /** Returns the parameters with which to deliver a scheduled prompt, so that no plugin takes it for a person's words. */
    public static InvocationParameters scheduled(TaskRun run) {
        InvocationParameters parameters = InvocationParameters.from(Invocations.TASK_RUN, run.id());
        run.confinedTo().ifPresent(customer -> parameters.put(Invocations.CUSTOMER, customer));
        return parameters;
    }

    /**
     * Adds the tools and the hooks to an AI service, blocking or streaming. A request is then refused with a {@link
     * RefusedRequestException} if it names no customer, or another customer's conversation.
     *
     * <p>It takes the builder's {@code chatRequestTransformer} and {@code systemMessageTransformer}, so do not set those.
     */
    public <T> AiServices<T> addTo(AiServices<T> services) {
        return new Invocations(service.conversations(), ServiceHistory.contextOf(services), onRelease).addTo(services);
    }

    /**
     * Delivers scheduled tasks from now on. Call it once the AI service is there.
     *
     * @throws IllegalStateException if the builder was given no {@link Builder#tasks}
     */
    public void startTasks() {
        service.scheduler()
                .orElseThrow(() -> new IllegalStateException("Give the builder's tasks() a callback first"))
                .start();
    }

    public Host host() {
        return service.host();
    }

    /** Releases a conversation now, as happens by itself when it is idle. A later request opens it again. */
    public void end(String conversationId) {
        service.conversations().end(conversationId);
    }

    /** Releases a customer's conversations and {@linkplain Host#erase erases} their workspace. Your chat memory is yours to clear. */
    public List<String> erase(String customer) {
        return service.conversations().erase(customer);
    }

    /** Stops the tasks, releases the conversations and closes the host. */
    @Override
    public void close() {
        service.close();
    }

    /** Describes the adapter. Everything is optional. */
    public static final class Builder {
        private final Host.Builder host;
        private boolean confines = true;
        private Duration idleTime = Duration.ofMinutes(30);
        private Consumer<String> onRelease = conversationId -> {};
        private @Nullable TaskDelivery delivery;

        private Builder(Host.Builder host) {
            this.host = host;
        }

        /** Lets plugins ask a model, as memory does to learn from conversations. */
        public Builder model(ChatModel model) {
            host.service(ModelService.class, new ChatModelService(model));
            return this;
        }

        /** Adds the scheduler. Deliver each run to your AI service, with {@link Gearloop#scheduled} as its parameters. */
        public Builder tasks(TaskDelivery callback) {
            delivery = callback;
            return this;
        }

        /** Accepts requests without a customer. They can reach every workspace, so this is for a program with one user. */
        public Builder unconfined() {
            confines = false;
            return this;
        }

        /** Sets how long after its last request a conversation is released. The default is 30 minutes. */
        public Builder idleTime(Duration time) {
            idleTime = time;
            return this;
        }

        /**
         * Hears the id of each conversation that is released. LangChain4j keeps a chat memory until it is told otherwise, so
         * call {@code evictChatMemory} here.
         */
        public Builder onRelease(Consumer<String> listener) {
            onRelease = listener;
            return this;
        }

        /**
         * Starts the host.
         *
         * @throws HostException as {@link Host.Builder#build} does
         */
        public Gearloop build() {
            return new Gearloop(this);
        }
    }
}
