package dev.gearloop.host.internal.invocation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.ToolUse;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostEvent;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.Jars;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class EventsTest extends HostFixture {
    private final List<HostEvent> events = new CopyOnWriteArrayList<>();

    @Test
    void listenerHearsOfLoadsCallsAndHooksWithTheirOutcomes() throws IOException {
        Jars.of(Jars.source(
                        "sample",
                        "run",
                        "\"done\"",
                        "public void onTurnEnd(TurnEnd end) { throw new IllegalStateException(); }"))
                .to(jar("sample.jar"));
        Files.writeString(jar("broken.jar"), "cut off");
        Host host = start(builder().manual().onEvent(events::add));

        call(host, "run");
        call(host, "absent");
        host.session("main").open().endTurn("Hello", "Hi");
        host.close();

        assertThat(events)
                .extracting(event -> event.kind() + " " + event.name() + " " + event.outcome())
                .containsExactly(
                        "LOAD broken.jar plugin_error",
                        "LOAD sample.jar ok",
                        "CALL run ok",
                        "CALL absent unknown_tool",
                        "HOOK onTurnEnd plugin_error",
                        "UNLOAD sample.jar ok");
        assertThat(events).allMatch(event -> !event.duration().isZero());
        assertThat(events.get(2))
                .extracting(HostEvent::pluginId, HostEvent::sessionId, HostEvent::caller)
                .containsExactly(Optional.of("sample"), Optional.of("main"), Optional.of(ToolUse.Caller.MODEL));
    }

    @Test
    void listenerThatThrowsChangesNothing() throws IOException {
        Jars.answering("sample", "run", "done").to(jar("sample.jar"));
        Host host = start(builder().manual().onEvent(event -> {
            throw new IllegalStateException("no metrics");
        }));

        assertThat(call(host, "run")).isEqualTo("done");
        assertThat(problems).anyMatch(line -> line.contains("no metrics"));
    }
}
