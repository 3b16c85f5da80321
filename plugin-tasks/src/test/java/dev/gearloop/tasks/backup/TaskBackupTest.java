package dev.gearloop.tasks.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.stub.StubHarness;
import dev.gearloop.tasks.TasksFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TaskBackupTest extends TasksFixture {
    @Test
    void filesNameNoSessionAndNoFolder() throws IOException {
        create("One", DAILY);
        assertThat(files().values().toString()).contains("One").doesNotContain("sessionId", folder.toString());
    }

    @Test
    void overdueTaskIsFailed() throws IOException {
        create("Late", "\"after_seconds\":60");
        stub.clock().advance(Duration.ofHours(7));
        assertStateAfterATick("Late", "failed");
    }

    @Test
    void taskOfAStoppedSessionIsStopped() throws IOException {
        createIn("other");
        stub.session("other").stop();
        assertStateAfterATick("Theirs", "stopped");
        assertThat(file("index.md")).content().contains("every 999999 seconds");
    }

    @Test
    void taskOfAVanishedSessionIsOrphaned() throws IOException {
        createIn("other");
        Files.delete(stub.home().resolve("sessions/other.jsonl"));
        assertStateAfterATick("Theirs", "orphaned");
    }

    @Test
    void pauseStopsALiveTaskUntilResume() throws IOException {
        create("Held", "\"after_seconds\":61");
        main.value("memory_tasks", Map.of("action", "pause", "title", "Held"));
        stub.advance(Duration.ofHours(1));
        assertStateAfterATick("Held", "paused");
        assertThat(stub.model().requests()).isEmpty();

        main.value("memory_tasks", Map.of("action", "resume", "title", "Held"));
        stub.model().replies("Done");
        stub.advance(Duration.ofSeconds(1));
        assertStateAfterATick("Held", "done");
    }

    @Test
    void resumeInTheSchedulerLiftsThePauseOfTheBackup() throws IOException {
        String id = create("Held", DAILY);
        main.value("memory_tasks", Map.of("action", "pause", "title", "Held"));
        main.value("schedule_update", Map.of("id", id, "paused", false));

        assertStateAfterATick("Held", "active");
    }

    @Test
    void failedRunIsReportedWithItsCause() throws IOException {
        create("Once", "\"after_seconds\":60");
        for (int attempt = 0; attempt < 3; attempt++) {
            stub.model().fails("No credit");
            stub.advance(Duration.ofMinutes(2));
        }

        assertStateAfterATick("Once", "failed");
        assertThat(main.call("memory_tasks", "{}").text()).contains("No credit");
    }

    @Test
    void indexOfTheFirstReleaseIsLeftUntilATaskChanges() throws IOException {
        create("One", DAILY);
        Path index = Files.writeString(file("index.md"), "Pausing does not stop a live task");
        stub.tick();
        assertThat(index).content().doesNotContain("One");

        create("Two", DAILY);
        assertThat(index).content().contains("One", "Two");
    }

    @Test
    void runsAndASecondMachineChangeNoFile() throws IOException {
        create("One", DAILY);
        Map<Path, String> before = files();
        stub.model().replies("Done");
        stub.advance(Duration.ofHours(2));
        StubHarness laptop = machine("laptop", host -> {});
        laptop.main().start();
        laptop.tick();
        stub.tick();
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void damagedRecordOfThisMachineLosesNoBackup() throws IOException {
        create("One", DAILY);
        loseTheStore();
        Files.writeString(stub.home().resolve("data/tasks/armed-harness.json"), "{broken");
        main.start();
        assertThat(states(main)).containsExactly("One pending");

        main.value("memory_tasks", Map.of("action", "restore"));
        assertThat(states(main)).containsExactly("One active");
    }

    @Test
    void unreadableFileIsNotOverwrittenByItsTask() throws IOException {
        create("One", DAILY);
        Path broken = Files.writeString(file("one"), "{");
        stub.tick();

        assertThat(broken).hasContent("{");
        assertThat(main.value("memory_tasks", "{}").path("backedUp").asInt()).isEqualTo(1);
    }

    @Test
    void oddFilesAndTitlesAreListedAndLeftAlone() throws IOException {
        List.of("Broken", "Capital", "Frozen", "Lunar", "a|b\\nc", "每日").forEach(title -> create(title, DAILY));
        loseTheStore();
        Files.writeString(file("broken"), "{");
        Files.writeString(
                file("capital"), "\uFEFF" + Files.readString(file("capital")).replace("active", "Paused"));
        Files.writeString(file("frozen"), Files.readString(file("frozen")).replace("active", "frozen"));
        Files.writeString(file("lunar"), Files.readString(file("lunar")).replace("daily", "lunar"));
        main.start();
        assertThat(states(main))
                .containsExactly("Capital paused", "Frozen frozen", "Lunar skipped", "a|b\nc active", "每日 active");
        assertThat(file("frozen")).content().contains("\"frozen\"");
        assertThat(file("index.md")).content(UTF_8).contains("| a\\|b c |", "it is not valid JSON");
        assertThat(files().keySet())
                .allMatch(file -> file.getFileName().toString().matches("[a-z0-9.-]+"));
    }

    private void createIn(String session) {
        stub.session(session)
                .value("schedule_create", "{\"title\":\"Theirs\",\"prompt\":\"Do it\",\"every_seconds\":999999}");
    }

    private void assertStateAfterATick(String title, String state) throws IOException {
        stub.tick();
        assertThat(states(main)).containsExactly(title + " " + state);
        assertThat(file("index.md")).content().contains("| " + state + " |");
    }

    @Test
    void backupThatIsRemovedAgainAndAgainIsKeptOnThisMachine() throws IOException {
        create("One", DAILY);
        for (int sync = 0; sync < 2; sync++) {
            Files.delete(file("one"));
            stub.tick();
        }

        assertThat(files().toString()).doesNotContain("One");
        assertThat(main.call("memory_tasks", "{}").text()).contains("1 backed up", "on this machine only");
    }
}
