package dev.gearloop.scheduler.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import dev.gearloop.host.Host;
import dev.gearloop.host.ToolResult;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The scheduler's tools in a real host. Its sessions are a mock, which can fail on cue. */
abstract class SchedulerFixture {

    static final String DAILY =
            "{\"title\":\"News\",\"prompt\":\"Read the news\",\"daily\":{\"time\":\"8:30\",\"time_zone\":\"utc\"}}";

    static final String SOON = "{\"title\":\"Soon\",\"prompt\":\"Look\",\"after_seconds\":60}";

    final TaskSessions sessions = mock(TaskSessions.class);
    final List<String> problems = new CopyOnWriteArrayList<>();
    volatile Instant now = Instant.parse("2027-01-04T08:00:00Z");
    final Clock clock = ((InstantSource) () -> now).withZone(ZoneId.of("Europe/Berlin"));

    @TempDir
    Path home;

    Scheduler scheduler;
    Host host;
    private final ChangeNotifier notifier = new ChangeNotifier(taskIds -> {});

    @BeforeEach
    void start() {
        scheduler = new Scheduler(home, sessions, mock(TaskRunner.class), clock, notifier);
        host = Host.builder()
                .home(home)
                .manual()
                .environment(Map.of())
                .clock(clock)
                .plugin(SchedulePlugin.forOwnSessions(scheduler, clock))
                .build();
    }

    @AfterEach
    void stop() {
        notifier.close();
        host.close();
    }

    ToolResult call(String tool, String arguments) {
        return host.session("main").acceptingDeliveries().open().call(tool, arguments);
    }

    JsonNode value(String tool, String arguments) {
        ToolResult result = call(tool, arguments);
        assertThat(result).isInstanceOf(ToolResult.Success.class);
        return ((ToolResult.Success) result).value();
    }
}
