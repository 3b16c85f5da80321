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
}
