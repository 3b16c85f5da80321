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
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The database's port is closed, so nobody's conversation can be looked up. */
class OutageTest {
    private final ChatMemoryStore store = new InMemoryChatMemoryStore();
    private volatile String lastRequest = "";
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
                lastRequest = request.messages().toString();
                return ChatResponse.builder().aiMessage(AiMessage.from("Done")).build();
            }
        };
        assistant = gearloop.addTo(AiServices.builder(GearloopTest.Assistant.class)
                        .chatModel(model)
                        .streamingChatModel(new StreamingChatModel() {
                            @Override
                            public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
                                handler.onCompleteResponse(model.doChat(request));
                            }
                        })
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
    void newConversationGoesOnWithItsHistory() {
        assistant.chat("new", "My name is Ada", Gearloop.customer("acme"));

        assistant.chat("new", "Hello again", Gearloop.customer("acme"));

        assertThat(lastRequest).containsSubsequence("My name is Ada", "Done", "Hello again");
    }

    @Test
    void newConversationLeavesNothingInTheSharedMemoryBetweenTurns() {
        assistant.chat("new", "My name is Ada", Gearloop.customer("acme"));

        assertThat(store.getMessages("new")).isEmpty();
    }

    @Test
    void streamedTurnLeavesNothingEither() {
        CompletableFuture<ChatResponse> ended = new CompletableFuture<>();
        assistant.stream("new", "My name is Ada", Gearloop.customer("acme"))
                .onCompleteResponse(ended::complete)
                .onError(ended::completeExceptionally)
                .start();
        ended.join();

        assertThat(store.getMessages("new")).isEmpty();
    }

    @Test
    void newConversationIsRefusedOnceSomebodyElseHasSpokenInIt() {
        assistant.chat("new", "Hello", Gearloop.customer("acme"));
        store.updateMessages("new", List.of(UserMessage.from("Their words")));

        assertThatThrownBy(() -> assistant.chat("new", "My words", Gearloop.customer("acme")))
                .isInstanceOf(RefusedRequestException.class);
        assertThat(store.getMessages("new")).containsExactly(UserMessage.from("Their words"));
    }
}
