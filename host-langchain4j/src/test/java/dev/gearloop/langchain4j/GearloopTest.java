package dev.gearloop.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.ModelService;
import dev.gearloop.host.Host;
import dev.gearloop.host.adapter.ProbePlugin;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GearloopTest {
    interface Assistant extends ChatMemoryAccess {
        String chat(
                @MemoryId String conversation,
                @dev.langchain4j.service.UserMessage String message,
                InvocationParameters parameters);

        TokenStream stream(
                @MemoryId String conversation,
                @dev.langchain4j.service.UserMessage String message,
                InvocationParameters parameters);

        String anonymous(@MemoryId String conversation, @dev.langchain4j.service.UserMessage String message);
    }

    private static final InvocationParameters ACME = Gearloop.customer("acme");

    private final ProbePlugin probe = new ProbePlugin();
    private final List<ChatRequest> requests = new CopyOnWriteArrayList<>();
    private final ChatModel model = new ChatModel() {
        @Override
        public ChatResponse doChat(ChatRequest request) {
            return answer(request);
        }
    };
    private volatile Instant now = Instant.parse("2027-01-04T08:00:00Z");
    private Gearloop gearloop;
    private Assistant assistant;

    /** For a prompt "call TOOL ARGUMENTS" it makes that call first. */
    private ChatResponse answer(ChatRequest request) {
        requests.add(request);
        String[] words = request.messages().get(request.messages().size() - 1) instanceof UserMessage user
                ? user.singleText().lines().findFirst().orElseThrow().split(" ", 3)
                : new String[] {""};
        if (words[0].equals("fail")) {
            throw new IllegalStateException("The model is down");
        }
        AiMessage reply = words[0].equals("call")
                ? AiMessage.from(ToolExecutionRequest.builder()
                        .id("1")
                        .name(words[1])
                        .arguments(words[2])
                        .build())
                : AiMessage.from("Done");
        return ChatResponse.builder().aiMessage(reply).build();
    }

    @BeforeEach
    void start(@TempDir Path home) {
        Host.Builder host = Host.builder()
                .home(home)
                .environment(Map.of())
                .manual()
                .plugin(probe)
                .clock(((InstantSource) () -> now).withZone(ZoneOffset.UTC));
        gearloop = Gearloop.builder(host)
                .model(model)
                .tasks(run -> assistant.chat(run.sessionId(), run.prompt(), Gearloop.scheduled(run)))
                .onRelease(id -> assistant.evictChatMemory(id))
                .build();
        assistant = gearloop.addTo(AiServices.builder(Assistant.class)
                        .chatModel(model)
                        .streamingChatModel(new StreamingChatModel() {
                            @Override
                            public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
                                new Thread(() -> handler.onCompleteResponse(answer(request))).start();
                            }
                        })
                        .chatMemoryProvider(id -> MessageWindowChatMemory.withMaxMessages(6)))
                .build();
    }

    @AfterEach
    void stop() {
        gearloop.close();
    }

    private ChatRequest lastRequest() {
        return requests.get(requests.size() - 1);
    }

    @Test
    void hooksRunAroundEveryModelRequestAndTheToolRunsAsTheCustomer() {
        assertThat(assistant.chat("one", "call whose {}", ACME)).isEqualTo("Done");

        assertThat(probe.seen).containsExactly("PROMPT", "CONTINUATION", "PERSON [call whose {}, Done]");
        assertThat(lastRequest().messages().toString()).contains(ProbePlugin.CONTEXT, "of acme", "A tool has run");
    }

    @Test
    void streamedTurnHasTheSameHooks() {
        assistant.stream("one", "call whose {}", ACME)
                .onPartialResponse(text -> {})
                .ignoreErrors()
                .start();

        await().untilAsserted(() ->
                assertThat(probe.seen).containsExactly("PROMPT", "CONTINUATION", "PERSON [call whose {}, Done]"));
        assertThat(lastRequest().messages().toString()).contains(ProbePlugin.CONTEXT, "of acme");
    }

    @Test
    void everyRequestHasTheContextOnceWhileTheWindowMoves() {
        IntStream.range(0, 12).forEach(turn -> assistant.chat("one", "Message " + turn, ACME));

        assertThat(requests)
                .allSatisfy(request -> assertThat(request.messages().toString()).containsOnlyOnce(ProbePlugin.CONTEXT));
        assertThat(lastRequest().messages().toString()).doesNotContain("Message 0");
    }

    @Test
    void chatMemoryHoldsNoContext() {
        assistant.chat("one", "Hello", ACME);

        assertThat(assistant.getChatMemory("one").messages())
                .containsExactly(UserMessage.from("Hello"), AiMessage.from("Done"));
    }

    @Test
    void toolsFollowAChange() {
        assistant.chat("one", "Hello", ACME);
        probe.toolName = "renamed";
        probe.context.toolsChanged();

        assistant.chat("one", "Hello", ACME);

        assertThat(lastRequest().toolSpecifications())
                .extracting(ToolSpecification::name)
                .contains("renamed")
                .doesNotContain("whose");
    }

    @Test
    void requestWithoutACustomerReachesNoModel() {
        assertThatThrownBy(() -> assistant.anonymous("one", "Hello")).hasMessageContaining("names no customer");
        assertThat(requests).isEmpty();
        assertThat(assistant.getChatMemory("one")).isNull();
    }

    @Test
    void anotherCustomerCannotWriteIntoAConversation() {
        assistant.chat("one", "Hello", ACME);

        assertThatThrownBy(() -> assistant.chat("one", "Intruding", Gearloop.customer("other")))
                .hasMessageContaining("another customer's");
        assertThat(assistant.getChatMemory("one").messages()).hasSize(2);
    }

    @Test
    void promptOfAFailedTurnStillReachesThePlugins() {
        assertThatThrownBy(() -> assistant.chat("one", "fail now", ACME)).hasMessageContaining("down");

        assertThat(probe.seen).endsWith("PERSON [fail now]");
    }

    @Test
    void scheduledPromptIsNotAPersons() {
        assistant.chat(
                "one", "call schedule_create {\"title\":\"Soon\",\"prompt\":\"Look\",\"after_seconds\":60}", ACME);
        now = now.plusSeconds(60);

        gearloop.startTasks();

        await().untilAsserted(() -> assertThat(probe.seen).endsWith("SCHEDULED", "SCHEDULE [Look, Done]"));
    }

    @Test
    void releasedConversationLeavesNoChatMemory() {
        assistant.chat("one", "Hello", ACME);

        gearloop.end("one");

        assertThat(assistant.getChatMemory("one")).isNull();
    }

    @Test
    void pluginsCanAskTheUsersModel() throws Exception {
        ModelService models = probe.context.service(ModelService.class).orElseThrow();

        assertThat(models.complete(models.routes().get(0), "Be brief", "Hello")).isEqualTo("Done");
        assertThatThrownBy(() -> models.complete("chat", "Be brief", "fail")).isInstanceOf(IOException.class);
    }
}
