package dev.gearloop.spring;

import dev.gearloop.host.adapter.ChatHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.Message;
import org.springframework.beans.factory.BeanFactory;

/** A conversation in the application's chat memories. Spring AI's advisors do not show theirs, so only beans are found. */
record BeanHistory(BeanFactory beans, String id) implements ChatHistory {
    @Override
    public boolean exists() {
        return memories().anyMatch(memory -> !memory.get(id).isEmpty());
    }

    @Override
    public Runnable takeOut() {
        List<Runnable> putBack = new ArrayList<>();
        memories().forEach(memory -> {
            List<Message> messages = memory.get(id);
            if (!messages.isEmpty()) {
                memory.clear(id);
                putBack.add(() -> memory.add(id, messages));
            }
        });
        return () -> putBack.forEach(Runnable::run);
    }

    private Stream<ChatMemory> memories() {
        return Stream.concat(
                beans.getBeanProvider(ChatMemory.class).stream(),
                beans.getBeanProvider(ChatMemoryRepository.class).stream()
                        .map(repository -> MessageWindowChatMemory.builder()
                                .chatMemoryRepository(repository)
                                .maxMessages(Integer.MAX_VALUE)
                                .build()));
    }
}
