package dev.gearloop.memory.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.Proposals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IngestQueueTest extends MemoryFixture {

    @ParameterizedTest
    @CsvSource({"waiting,false", "claimed,false", "retrying,false", "failed,true", "deferred,true", "damaged,true"})
    void everyStateOfTheQueueHasAWayOut(String state, boolean needsRecovery) throws Exception {
        main.endTurn("We deploy on Fridays", "Noted");
        Process dead = new ProcessBuilder("git", "--version").start();
        dead.waitFor();
        Path job;
        try (Stream<Path> files = Files.list(stub.home().resolve("data/memory/queue"))) {
            job = files.findFirst().orElseThrow();
        }
        edit(job, "\"waiting\"", "\"" + state + "\",\"process\":\"" + dead.pid() + "\"");
        if (state.equals("deferred")) {
            Files.move(job.getParent(), job.getParent().resolveSibling("queue-deferred"));
        }
        assertThat(main.value("memory_recover", Map.of("retry", needsRecovery))
                        .path("stuck")
                        .asInt())
                .isEqualTo(state.equals("waiting") ? 0 : 1);
        stub.model().answersPlugin(Proposals.proposes("add", "User", "Deploys are on Fridays"));
        tickAfter(Duration.ofMinutes(10));
        assertThat(main.call("memory_status", "{}").text()).contains("Queue: empty");
        assertThat(semanticEntries()).hasSize(state.equals("damaged") ? 0 : 1);
    }

    @Test
    void withoutAModelTheQueueIsBoundedAndSaysWhyItWaits() throws IOException {
        stub.model().routes();
        main.endTurn("We deploy on Fridays", "Noted");
        try (Stream<Path> files = Files.list(stub.home().resolve("data/memory/queue"))) {
            Path job = files.findFirst().orElseThrow();
            for (int copy = 0; copy < 1_010; copy++) {
                Files.writeString(
                        job.resolveSibling(copy + ".json"),
                        Files.readString(job).replaceFirst("\"id\":\"\\w+\"", "\"id\":\"" + copy + "\""));
            }
        }
        stub.tick();
        assertThat(main.value("memory_status", "{}").path("queue").toString())
                .contains("\"waiting\":1000", "\"deferred\":11", "no model is set");
        assertThat(stub.home().resolve("logs/memory.log"))
                .content()
                .contains("\"pass\":\"memory-consolidate\"", "no model is set");
    }
}
