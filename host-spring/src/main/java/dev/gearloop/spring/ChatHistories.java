package dev.gearloop.spring;

import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.beans.factory.BeanFactory;

/** Looks into the application's chat memories. Spring AI's advisors do not show theirs, so only beans are found. */
record ChatHistories(BeanFactory beans) {
    boolean existFor(String conversationId) {
        return beans.getBeanProvider(ChatMemory.class).stream()
                        .anyMatch(memory -> !memory.get(conversationId).isEmpty())
                || beans.getBeanProvider(ChatMemoryRepository.class).stream()
                        .anyMatch(repository ->
                                !repository.findByConversationId(conversationId).isEmpty());
    }
}
