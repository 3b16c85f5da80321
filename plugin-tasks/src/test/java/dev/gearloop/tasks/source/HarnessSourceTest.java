package dev.gearloop.tasks.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.CALLS_REAL_METHODS;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Schedule;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.host.Host;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import dev.gearloop.tasks.TasksFixture;
import dev.gearloop.tasks.TasksPluginFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HarnessSourceTest extends TasksFixture {
    @Test
    void confinedSessionsTaskIsNotBackedUp() {
        create("Mine", DAILY);
        stub.confined("customer", "acme")
                .value("schedule_create", "{\"title\":\"Theirs\",\"prompt\":\"Do it\"," + DAILY + "}");
        assertThat(states(main)).containsExactly("Mine active");
    }

    private static final String SECRET_TASK = "{\"title\":\"Zeppelin\",\"prompt\":\"Do it\"," + DAILY + "}";

    /** Has a rule for the folders named "private". */
    private record Rule(Retention retention) implements PluginFactory, Plugin {
        @Override
        public String id() {
            return "rule";
        }

        @Override
        public boolean hasRetentionRules() {
            return true;
        }

        @Override
        public Plugin create(PluginContext context) {
            return this;
        }

        @Override
        public Retention retention(Provenance provenance) {
            return provenance.workingDirectory().endsWith("private") ? retention : Retention.SYNCED;
        }
    }

    private static ScheduleService holding(String sessionId) throws IOException {
        ScheduleService scheduler = mock(ScheduleService.class, CALLS_REAL_METHODS);
        when(scheduler.catalog())
                .thenReturn(List.of(new ScheduledTask(
                        "id",
                        sessionId,
                        "Zeppelin",
                        "Do it",
                        new Schedule.Every(Duration.ofHours(1)),
                        Instant.parse("2027-01-04T10:00:00Z"),
                        true)));
        return scheduler;
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "NONE"})
    void privateTaskStaysOutOfTheSyncedFolderAndOfOtherSessionsReports(Retention retention) throws IOException {
        StubHarness ruled = machine("ruled", host -> host.plugin(new Rule(retention)));
        StubSession inside = ruled.session("main", folder.resolve("private"));
        inside.value("schedule_create", SECRET_TASK);
        ruled.session("other").value("schedule_create", SECRET_TASK.replace("Zeppelin", "Ordinary"));

        assertThat(files().toString()).contains("Ordinary").doesNotContainIgnoringCase("zeppelin");
        assertThat(states(ruled.session("other"))).containsExactly("Ordinary active");
        assertThat(states(inside)).contains("Zeppelin active");
    }

    @Test
    void privateTaskIsRestoredOnlyIntoItsOwnFolder() throws IOException {
        StubHarness ruled = machine("ruled", host -> host.plugin(new Rule(Retention.LOCAL)));
        ruled.session("first", folder.resolve("private")).value("schedule_create", SECRET_TASK);
        Files.delete(ruled.home().resolve("storages/schedule.json"));
        ruled.restart();

        assertThat(ruled.session("other").start()).isEmpty();
        assertThat(ruled.session("second", folder.resolve("private")).start()).contains("Zeppelin");
        assertThat(folder.resolve("memory/global")).doesNotExist();
    }

    @Test
    void embeddersConfinedSessionIsKnownFromTheHostsRecord() throws IOException {
        ScheduleService scheduler = holding("customer");
        try (Host host = Host.builder()
                .home(folder.resolve("embedder"))
                .manual()
                .environment(Map.of())
                .plugin(new TasksPluginFactory())
                .service(ScheduleService.class, scheduler)
                .build()) {
            host.session("customer").confinedTo("acme").open().step("Hello");
            assertThat(host.tick()).isEmpty();
        }
        assertThat(folder.resolve("embedder/memory/global")).doesNotExist();
        assertThat(folder.resolve("embedder/data/tasks/private")).doesNotExist();
    }

    @Test
    void taskOfAnUnknownSessionIsBackedUpOnThisMachineAlone() throws IOException {
        ScheduleService scheduler = holding("unknown");
        StubHarness embedder = machine("embedder", host -> host.service(ScheduleService.class, scheduler));
        embedder.tick();
        when(scheduler.catalog()).thenReturn(List.of());

        assertThat(embedder.main().start()).isEmpty();
        assertThat(folder.resolve("memory/global")).doesNotExist();
        assertThat(embedder.home().resolve("data/tasks/private")).isNotEmptyDirectory();
    }
}
