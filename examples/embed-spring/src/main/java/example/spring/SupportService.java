package example.spring;

import dev.gearloop.host.RefusedRequestException;
import dev.gearloop.scheduler.TaskDelivery;
import dev.gearloop.spring.ConversationReleased;
import dev.gearloop.spring.Gearloop;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A Spring AI service for many customers, with the plugins' tools and hooks, and scheduled tasks. */
@NullMarked
@RestController
@SpringBootApplication
public class SupportService {
    private final ChatClient chat;
    private final ChatMemory memory;

    SupportService(ChatClient.Builder builder, ChatMemory memory, Gearloop gearloop) {
        this.memory = memory;
        builder.defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build());
        chat = builder.defaultAdvisors(gearloop.advisors()).build();
    }

    public static void main(String[] arguments) {
        SpringApplication.run(SupportService.class, arguments);
    }

    // A real service takes the customer from its authentication, and never from a header that the caller chooses.
    @PostMapping("/chat/{conversation}")
    @Nullable
    String reply(
            @RequestHeader("Customer") String customer,
            @PathVariable String conversation,
            @RequestBody String message) {
        return chat.prompt(message)
                .advisors(Gearloop.request(conversation, customer))
                .call()
                .content();
    }

    @Bean
    TaskDelivery scheduledPrompts() {
        return run -> chat.prompt(run.prompt())
                .advisors(Gearloop.scheduled(run))
                .call()
                .content();
    }

    // Only because this chat memory is in the heap. One in a database would keep the conversation.
    @EventListener
    void forget(ConversationReleased released) {
        memory.clear(released.conversationId());
    }

    @ExceptionHandler
    @ResponseStatus(HttpStatus.FORBIDDEN)
    String refuse(RefusedRequestException refusal) {
        return String.valueOf(refusal.getMessage());
    }
}
