package example.embed;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gearloop.host.Host;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupportAgentTest {
    /** Calls a tool if it is given one to call, and then replies with everything that it was sent. */
    private static ChatModel model(String tool, String arguments) {
        return new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
                AiMessage message = request.messages().size() == 1 && !tool.isEmpty()
                        ? AiMessage.from(ToolExecutionRequest.builder()
                                .id("1")
                                .name(tool)
                                .arguments(arguments)
                                .build())
                        : AiMessage.from(request.messages().toString());
                return ChatResponse.builder().aiMessage(message).build();
            }
        };
    }

    @Test
    void eachCustomerHasAMemoryOfTheirOwn(@TempDir Path home) {
        Path plugins = Path.of("../../distribution/target/gearloop/plugins");
        try (Host host = Host.builder().home(home).pluginsFolder(plugins).build()) {
            new SupportAgent(host, model("memory_remember", "{\"text\": \"Invoices go to Lyon\"}"), "customer-1")
                    .reply("Our warehouse opens at dawn");

            String again = new SupportAgent(host, model("", ""), "customer-1").reply("When does the warehouse open?");
            assertTrue(again.contains("Lyon") && again.contains("dawn"), again);

            String other = new SupportAgent(
                            host, model("memory_search", "{\"query\": \"\", \"scope\": \"all\"}"), "customer-2")
                    .reply("Invoices? Warehouse?");
            assertTrue(other.contains("Nothing found"), other);
            assertFalse(other.contains("Lyon") || other.contains("dawn"), other);
        }
    }

    @Test
    void contextThatLeftTheWindowIsGivenAgain(@TempDir Path home) {
        List<String> requests = new ArrayList<>();
        ChatModel listener = new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
                requests.add(request.messages().toString());
                return ChatResponse.builder().aiMessage(AiMessage.from("Noted")).build();
            }
        };
        Path plugins = Path.of("../../distribution/target/gearloop/plugins");
        try (Host host = Host.builder().home(home).pluginsFolder(plugins).build()) {
            host.session("earlier")
                    .confinedTo("customer-1")
                    .open()
                    .call("memory_remember", "{\"text\": \"Invoices go to Lyon\"}");
            SupportAgent agent = new SupportAgent(host, listener, "customer-1");
            for (int turn = 0; turn < 15; turn++) {
                agent.reply("Message " + turn);
            }
        }
        assertFalse(requests.get(14).contains("Message 0"));
        assertTrue(requests.get(14).contains("Lyon"), requests.get(14));
    }
}
