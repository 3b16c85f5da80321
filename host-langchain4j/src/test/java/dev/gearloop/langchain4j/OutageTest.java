package dev.gearloop.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.host.Host;
import dev.gearloop.host.RefusedRequestException;
import dev.gearloop.host.adapter.DeadDatabase;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The database's port is closed, so nobody's conversation can be looked up. */
class OutageTest {
    private final ChatMemoryStore store = new InMemoryChatMemoryStore();
    private Gearloop gearloop;
    private GearloopTest.Assistant assistant;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        gearloop = Gearloop.builder(Host.builder()
                        .home(home)
                        .manual()
                        .environment(Map.of("GEARLOOP_HOST_DATABASE", DeadDatabase.address())))
                .build();
        ChatModel model = new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
                return ChatResponse.builder().aiMessage(AiMessage.from("Done")).build();
            }
        };
        assistant = gearloop.addTo(AiServices.builder(GearloopTest.Assistant.class)
                        .chatModel(model)
                        .chatMemoryProvider(id -> MessageWindowChatMemory.builder()
                                .id(id)
                                .maxMessages(6)
                                .chatMemoryStore(store)
                                .build()))
                .build();
    }

    @AfterEach
    void stop() {
        gearloop.close();
    }

    @Test
    void messageForAConversationWithAHistoryNeverEntersIt() {
        store.updateMessages("theirs", List.of(UserMessage.from("Their words")));

        assertThatThrownBy(() -> assistant.chat("theirs", "My words", Gearloop.customer("acme")))
                .isInstanceOf(RefusedRequestException.class);
        assertThat(store.getMessages("theirs")).containsExactly(UserMessage.from("Their words"));
    }

    @Test
    void newConversationGoesOn() {
        assistant.chat("new", "Hello", Gearloop.customer("acme"));

        assertThat(assistant.chat("new", "Hello again", Gearloop.customer("acme")))
                .isEqualTo("Done");
    }
}
