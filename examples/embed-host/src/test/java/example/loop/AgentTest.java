package example.loop;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentTest {
    private static final Path PLUGINS = Path.of("../../distribution/target/gearloop/plugins");

    @Test
    void scheduledPromptComesBackWithWhatTheCustomerSaid(@TempDir Path home) throws Exception {
        CompletableFuture<String> delivered = new CompletableFuture<>();
        Agent.Model model = (history, tools) -> {
            if (history.get(0).startsWith("When")) {
                delivered.complete(history.toString());
            }
            return history.get(0).equals("Remind me") && history.size() == 2
                    ? new Agent.Model.Answer(
                            "schedule_create",
                            "{\"title\":\"Check\",\"prompt\":\"When does the warehouse open?\",\"after_seconds\":1}")
                    : new Agent.Model.Answer("", "Noted");
        };

        try (Agent agent = new Agent(home, PLUGINS, model)) {
            agent.reply("customer-1", "Our warehouse opens at dawn");
            agent.reply("customer-1", "Remind me");

            String request = delivered.get(1, TimeUnit.MINUTES);
            assertTrue(request.contains("dawn"), request);
        }
    }
}
