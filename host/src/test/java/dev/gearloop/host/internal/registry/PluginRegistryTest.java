package dev.gearloop.host.internal.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.Jars;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Exchanger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource({
        "tasks-1.9.jar, , tasks-1.10.jar, ",
        "tasks-2.0-rc1.jar, , tasks-2.0.jar, ",
        "tasks_v9.jar, , tasks_v10.jar, ",
        "tasks.jar, 1.0, tasks-1.1.jar, 1.1",
        "z.jar, 1.9, a.jar, 1.10"
    })
    void newerVersionOfAPluginWins(String older, String olderVersion, String newer, String newerVersion)
            throws IOException {
        versioned("older", olderVersion).to(jar(older));
        versioned("newer", newerVersion).to(jar(newer));

        assertThat(call(start(builder().manual()), "run")).isEqualTo("newer");
    }

    private static Jars versioned(String answer, String version) throws IOException {
        Jars jar = Jars.answering("tasks", "run", answer);
        return version == null
                ? jar
                : jar.with("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nImplementation-Version: " + version + "\n");
    }
}
