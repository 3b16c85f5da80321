package dev.gearloop.connect.resident;

import dev.gearloop.connect.launch.Launch;
import dev.gearloop.core.program.Program;
import dev.gearloop.support.AgentProcess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Starts the resident host from elsewhere than an agent's hook, for a task that waits. */
public record ResidentStarter(Program program) {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
    // The launcher knows how to start a host, and hooks do nothing for this event.
    private static final String EVENT =
            "{\"hook_event_name\": \"Notification\", \"session_id\": \"start\", \"cwd\": \"/\"}";

    public void start() throws IOException {
        Launch launch = Launch.of(program);
        Map<String, String> environment = new HashMap<>(program.environment());
        environment.putAll(launch.environment());
        environment.putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
        try {
            new AgentProcess(launch.launcher(), program.home(), environment, TIME_LIMIT)
                    .run(launch.arguments("hook"), EVENT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The start of the resident host was interrupted");
        }
    }
}
