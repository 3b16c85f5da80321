package example.embed;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.langchain4j.model.openai.OpenAiChatModel;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupportAgentTest {
    private static final Path PLUGINS = Path.of("../../distribution/target/gearloop/plugins");

    @Test
    void eachCustomerHasAMemoryOfTheirOwn(@TempDir Path home) throws IOException {
        try (LoopbackModel server = new LoopbackModel();
                SupportAgent agent = new SupportAgent(
                        home,
                        PLUGINS,
                        OpenAiChatModel.builder()
                                .baseUrl(server.baseUrl())
                                .modelName("scripted")
                                .build())) {
            agent.reply("customer-1", "first", "memory_remember {\"text\": \"Invoices go to Lyon\"}");

            String again = agent.reply("customer-1", "second", "Hello");
            assertTrue(again.contains("Lyon"), again);

            String other = agent.reply("customer-2", "third", "memory_search {\"query\": \"\", \"scope\": \"all\"}");
            assertTrue(other.contains("Nothing found") && !other.contains("Lyon"), other);

            assertThrows(IllegalArgumentException.class, () -> agent.reply(null, "fourth", "Hello"));
        }
    }
}
