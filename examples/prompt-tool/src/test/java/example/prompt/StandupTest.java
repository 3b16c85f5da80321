package example.prompt;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gearloop.stub.StubHarness;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StandupTest {
    @RegisterExtension
    final StubHarness stub = StubHarness.of(new Standup());

    @Test
    void modelIsGivenTheSessionsTasks() {
        stub.main().value("schedule_create", Map.of("title", "Ship it", "prompt", "Release", "after_seconds", 60));
        stub.model().replies("Today I ship it");

        stub.main().command("standup", Map.of("topic", "the release"));

        String request = stub.model().requests().get(0).text();
        assertTrue(request.contains("report on the release") && request.contains("Ship it"), request);
    }
}
