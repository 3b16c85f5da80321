package dev.gearloop.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HostTest extends HostFixture {

    @Test
    void closeStopsEveryThread() throws IOException {
        Jars.answering("sample", "run", "fine").to(jar("sample.jar"));
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Host host = start(builder());
        assertThat(call(host, "run")).isEqualTo("fine");
        host.close();
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(
                        thread -> !before.contains(thread) && thread.getName().startsWith("gearloop")));
    }
}
