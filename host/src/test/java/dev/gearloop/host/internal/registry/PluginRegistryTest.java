package dev.gearloop.host.internal.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.Jars;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Exchanger;
import org.junit.jupiter.api.Test;

class PluginRegistryTest extends HostFixture {

    @Test
    void callInFlightFinishesOnTheOldVersion() throws Exception {
        Exchanger<String> meeting = new Exchanger<>();
        Jars.of(
                        Jars.source(
                                        "sample",
                                        "run",
                                        "meeting.exchange(\"\") + meeting.exchange(\"\")",
                                        "java.util.concurrent.Exchanger<String> meeting;")
                                .replace(
                                        "{ return this; }",
                                        "{ meeting = context.service(java.util.concurrent.Exchanger.class).get(); return this; }"))
                .to(jar("sample.jar"));
        Host host = start(builder().manual().service(Exchanger.class, meeting));
        CompletableFuture<String> inFlight = CompletableFuture.supplyAsync(() -> call(host, "run"));
        meeting.exchange("ol");
        Jars.answering("sample", "run", "new").to(jar("sample.jar"));
        host.reload();
        assertThat(call(host, "run")).isEqualTo("new");
        meeting.exchange("d");
        assertThat(inFlight.get()).isEqualTo("old");
    }

    @Test
    void clashesHaveOneWinnerAndNameBothSides() throws IOException {
        Jars.answering("same", "first", "1.0").to(jar("same-1.0.jar"));
        Jars.answering("same", "first", "1.1").to(jar("same-1.1.jar"));
        Jars.answering("other", "first", "other").to(jar("other.jar"));
        assertThat(call(start(builder().manual()), "first")).isEqualTo("1.1");
        assertThat(problems)
                .hasSize(2)
                .anyMatch(line -> line.contains("same-1.0.jar and same-1.1.jar"))
                .anyMatch(line -> line.contains("other.jar") && line.contains("same-1.1.jar"));
    }
}
