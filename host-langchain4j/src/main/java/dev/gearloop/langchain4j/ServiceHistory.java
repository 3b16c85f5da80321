package dev.gearloop.langchain4j;

import dev.gearloop.host.adapter.ChatHistory;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import java.lang.reflect.Field;
import java.util.List;

/** A conversation in an AI service's chat memories. */
record ServiceHistory(AiServiceContext context, Object memoryId) implements ChatHistory {
    /** The builder shows it only to subclasses, and no callback gets the chat memory before a message enters it. */
    static AiServiceContext contextOf(AiServices<?> services) {
        try {
            Field field = AiServices.class.getDeclaredField("context");
            field.setAccessible(true);
            return (AiServiceContext) field.get(services);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This version of LangChain4j is not supported: " + e, e);
        }
    }

    @Override
    public boolean exists() {
        return context.hasChatMemory()
                && memory().messages().stream().anyMatch(message -> !(message instanceof SystemMessage));
    }

    @Override
    public Runnable takeOut() {
        if (!context.hasChatMemory()) {
            return () -> {};
        }
        List<ChatMessage> messages = List.copyOf(memory().messages());
        memory().clear();
        return () -> memory().add(messages);
    }

    private ChatMemory memory() {
        return context.chatMemoryService.getOrCreateChatMemory(memoryId);
    }
}
