package dev.gearloop.memory.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.MemoryPluginFactory;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Row M11: in Los Angeles, the evening of 3 November is already the 4th in UTC. */
class EntryViewTest {
    @TempDir
    Path folder;

    @Test
    void everyViewShowsTheUsersDay() {
        ZonedDateTime evening = ZonedDateTime.of(2026, 11, 3, 18, 30, 0, 0, ZoneId.of("America/Los_Angeles"));
        try (StubHarness stub = StubHarness.builder()
                .plugin(new MemoryPluginFactory())
                .startingAt(evening)
                .build()) {
            StubSession main = stub.session("main", folder);
            String id = MemoryFixture.remember(main, "The kettle is blue");
            stub.tick();

            assertThat(List.of(
                            main.call("memory_search", Map.of("query", "kettle"))
                                    .text(),
                            main.call("memory_get", Map.of("id", id)).text(),
                            main.call("memory_map", "{}").text(),
                            main.call("memory_status", "{}").text(),
                            stub.session("next", folder).start()))
                    .allSatisfy(view -> assertThat(view).contains("2026-11-03").doesNotContain("2026-11-04"));
        }
    }
}
