package dev.gearloop.langchain4j;

import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import java.lang.reflect.Field;

/** Looks into an AI service's chat memories. */
record ChatHistories(AiServiceContext context) {
    /** The builder shows its context only to subclasses, and no callback gets the chat memory before a message enters it. */
    static ChatHistories of(AiServices<?> services) {
        try {
            Field field = AiServices.class.getDeclaredField("context");
            field.setAccessible(true);
            return new ChatHistories((AiServiceContext) field.get(services));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This version of LangChain4j is not supported: " + e, e);
        }
    }

    boolean existFor(Object memoryId) {
        return context.hasChatMemory()
                && context.chatMemoryService.getOrCreateChatMemory(memoryId).messages().stream()
                        .anyMatch(message -> !(message instanceof SystemMessage));
    }
}
