package dev.gearloop.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.stub.PluginContract;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PackagedTasksIT extends PluginContract {
    @Override
    protected StubHarness stub() {
        return StubHarness.ofJar(Path.of("target/plugin-tasks.jar"));
    }

    @Override
    protected void exercise(StubHarness stub) {
        stub.main()
                .value(
                        "schedule_create",
                        Map.of("title", "News", "prompt", "Read the news", "daily", Map.of("time", "10:00")));
    }

    @Test
    void taskOutlivesItsSessionAndIsDeliveredExactlyOnce() {
        try (StubHarness stub = stub()) {
            exercise(stub);
            stub.main().stop();
            stub.restart();
            StubSession heir = stub.session("heir");
            assertThat(heir.start()).contains("session heir");
            stub.model().replies("No news");
            stub.advance(Duration.ofHours(1));
            stub.restart();
            heir.start();
            stub.advance(Duration.ofHours(1));
            assertThat(heir.deliveries()).containsExactly("Read the news");
        }
    }
}
