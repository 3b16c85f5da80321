package dev.gearloop.distribution.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.Gearloop;
import dev.gearloop.distribution.McpClient;
import dev.gearloop.distribution.ProgramFixture;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A machine on the release and a machine on today's build share one remote. */
class MixedSyncGuard extends ProgramFixture {
    private Gearloop released;
    private Gearloop today;

    @BeforeEach
    void shareARemote() throws Exception {
        String remote = bareRemote();
        released = Gearloop.in(folder, "released")
                .installedIn(Release.INSTALLATION)
                .with("GEARLOOP_MEMORY_REMOTE", remote);
        today = gearloop.with("GEARLOOP_MEMORY_REMOTE", remote);
    }

    @Test
    void additionsCorrectionsAndForgettingTravelBothWays() throws Exception {
        try (McpClient old = new McpClient(released);
                McpClient current = new McpClient(today)) {
            JsonNode tea = remember(old, "Tea at four");
            JsonNode vault = remember(old, "The vault is blue");
            JsonNode coffee = remember(current, "Coffee at nine");
            JsonNode garage = remember(current, "The garage is red");
            sync(old, current, old);

            current.value("memory_remember", Map.of("text", "Tea at five", "supersedes", tea));
            current.value("memory_forget", Map.of("id", vault));
            old.value("memory_remember", Map.of("text", "Coffee at ten", "supersedes", coffee));
            old.value("memory_forget", Map.of("id", garage));
            sync(current, old, current);

            for (McpClient machine : List.of(old, current)) {
                assertThat(machine.value("memory_search", Map.of("query", "")).findValuesAsString("text"))
                        .containsExactlyInAnyOrder("Tea at five", "Coffee at ten");
                assertThat(machine.value("memory_status", Map.of()).path("problems"))
                        .isEmpty();
            }
        }
    }

    @Test
    void capturedTurnsAndTaskBackupsTravelBothWays() throws Exception {
        for (Gearloop machine : List.of(released, today)) {
            String name = machine.home().getFileName().toString();
            machine.value("schedule_create", Map.of("title", name, "prompt", "Read", "daily", Map.of("time", "9:00")));
            machine.hook("UserPromptSubmit", "prompt", "Said on " + name);
            machine.hook("Stop", "last_assistant_message", "Noted");
            machine.awaitTicks();
        }
        for (Gearloop machine : List.of(released, today, released)) {
            machine.value("memory_sync", Map.of());
        }

        for (Gearloop machine : List.of(released, today)) {
            assertThat(machine.value("memory_search", Map.of("query", "")).findValuesAsString("text"))
                    .contains("Said on released", "Said on home");
            assertThat(machine.value("memory_tasks", Map.of()).findValuesAsString("state"))
                    .containsExactlyInAnyOrder("active", "pending");
        }
    }

    @Test
    void releaseArmsNoTaskThatIsPausedOrHasAnEnd() throws Exception {
        JsonNode paused = today.value("schedule_create", Map.of("title", "Paused", "prompt", "Read", "daily", "9:00"))
                .get("id");
        today.value("schedule_update", Map.of("id", paused, "paused", true));
        today.value("schedule_create", Map.of("title", "Counted", "prompt", "Read", "daily", "9:00", "max_runs", 5));
        today.value(
                "schedule_create", Map.of("title", "Dated", "prompt", "Read", "daily", "9:00", "until", "2999-01-01"));
        today.value("schedule_create", Map.of("title", "Plain", "prompt", "Read", "daily", "9:00"));
        today.value("memory_sync", Map.of());
        released.value("memory_sync", Map.of());

        released.value("memory_tasks", Map.of("action", "restore"));

        assertThat(released.value("schedule_list", Map.of()).findValuesAsString("title"))
                .containsExactly("Plain");
    }

    @Test
    void releaseStopsAtAnErasureAndCatchesUpOnceItIsUpgraded() throws Exception {
        JsonNode id = released.value("memory_remember", Map.of("text", "The vault is blue"))
                .get("id");
        released.value("memory_sync", Map.of());
        today.value("memory_sync", Map.of());
        today.value("memory_erase", Map.of("id", id, "confirm", true));
        released.value("memory_remember", Map.of("text", "Tea at four"));

        assertThat(released.run("call", "memory_sync", "--json").out()).contains("sync_diverged");
        Gearloop upgraded = released.installedIn(Gearloop.INSTALLATION);
        upgraded.value("memory_sync", Map.of());

        assertThat(upgraded.everyEntry()).containsExactly("Tea at four");
        assertThat(Gearloop.tool(folder.resolve("remote.git"), "git", "cat-file", "--batch-all-objects", "--batch"))
                .contains("Tea at four")
                .doesNotContain("vault");
    }

    private static JsonNode remember(McpClient machine, String text) throws IOException {
        return machine.value("memory_remember", Map.of("text", text)).get("id");
    }

    private static void sync(McpClient... inOrder) throws IOException {
        for (McpClient machine : inOrder) {
            assertThat(machine.value("memory_sync", Map.of()).path("problems")).isEmpty();
        }
    }
}
