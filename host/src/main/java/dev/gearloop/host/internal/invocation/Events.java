package dev.gearloop.host.internal.invocation;

import dev.gearloop.api.ToolUse;
import dev.gearloop.host.HostEvent;
import dev.gearloop.host.internal.settings.KnownSecrets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Tells an embedder's listeners what the host has done. Times are counted from a reading of {@link System#nanoTime}. */
public final class Events {
    public static final String OK = "ok";

    private record Event(
            HostEvent.Kind kind,
            String name,
            Optional<String> pluginId,
            Optional<String> sessionId,
            Optional<ToolUse.Caller> caller,
            Optional<JsonNode> arguments,
            Duration duration,
            String outcome)
            implements HostEvent {}

    private final List<Consumer<HostEvent>> listeners;
    private final KnownSecrets secrets;
    private final Consumer<String> problems;

    public Events(List<Consumer<HostEvent>> listeners, KnownSecrets secrets, Consumer<String> problems) {
        this.listeners = listeners;
        this.secrets = secrets;
        this.problems = problems;
    }

    public boolean areWanted() {
        return !listeners.isEmpty();
    }

    public void call(
            String tool,
            Optional<String> pluginId,
            String sessionId,
            ToolUse.Caller caller,
            Optional<JsonNode> arguments,
            long start,
            String outcome) {
        Optional<JsonNode> masked =
                arguments.map(json -> secrets.mask(pluginId.orElse(""), json).deepCopy());
        tell(new Event(
                HostEvent.Kind.CALL,
                tool,
                pluginId,
                Optional.of(sessionId),
                Optional.of(caller),
                masked,
                since(start),
                outcome));
    }

    public void hook(String hook, String pluginId, Optional<String> sessionId, long start, String outcome) {
        tell(new Event(
                HostEvent.Kind.HOOK,
                hook,
                Optional.of(pluginId),
                sessionId,
                Optional.empty(),
                Optional.empty(),
                since(start),
                outcome));
    }

    public void lifecycle(HostEvent.Kind kind, String origin, Optional<String> pluginId, long start, String outcome) {
        tell(new Event(
                kind, origin, pluginId, Optional.empty(), Optional.empty(), Optional.empty(), since(start), outcome));
    }

    private void tell(HostEvent event) {
        for (Consumer<HostEvent> listener : listeners) {
            try {
                listener.accept(event);
            } catch (RuntimeException e) {
                problems.accept("A listener to the host's events failed: " + e);
            }
        }
    }

    private static Duration since(long start) {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
