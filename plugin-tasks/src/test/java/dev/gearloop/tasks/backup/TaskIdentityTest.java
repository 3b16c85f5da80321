package dev.gearloop.tasks.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostSession;
import dev.gearloop.tasks.TasksFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Which tasks and files count as one task, and what a restore keeps of it. */
class TaskIdentityTest extends TasksFixture {
    private static final String TESTS = "{\"title\":\"Run the tests\",\"prompt\":\"Do it\"," + DAILY + "}";

    private void edit(String from, String to) throws IOException {
        Files.writeString(file("one"), Files.readString(file("one")).replace(from, to));
    }

    private void restore() {
        main.value("memory_tasks", Map.of("action", "restore"));
    }

    private List<Path> folders() throws IOException {
        return new JsonMapper()
                .readTree(stub.home().resolve("storages/schedule.json")).findValues("owner").stream()
                        .map(owner -> Path.of(owner.path("workingDirectory").asString()))
                        .toList();
    }

    @Test
    void editOfAFileChangesItsTaskAtARestoreAndMakesNoSecond() throws IOException {
        String id = create("One", DAILY);
        edit("10:00:00", "08:30:00");
        stub.tick();
        assertThat(main.call("memory_tasks", "{}").text()).contains("Its file was edited");

        restore();
        edit("Do it", "Do it well");
        restore();

        assertThat(live(main)).singleElement().asString().contains(id, "08:30", "Do it well");
        assertThat(states(main)).containsExactly("One active");
    }

    @Test
    void editOfAnEndIsApplied() throws IOException {
        create("One", DAILY + ",\"max_runs\":5");
        edit("\"maxRuns\" : 5", "\"maxRuns\" : 7");
        restore();

        assertThat(live(main).at("/0/maxRuns").asInt()).isEqualTo(7);
    }

    @Test
    void lostTaskComesBackAsItsEditedFileSays() throws IOException {
        create("One", DAILY);
        edit("10:00:00", "08:30:00");
        loseTheStore();
        main.start();

        assertThat(live(main).findValuesAsString("time")).containsExactly("08:30:00.000");
        assertThat(states(main)).containsExactly("One active");
    }

    @Test
    void editedCopyOfAFileIsAnotherTask() throws IOException {
        create("One", DAILY);
        Files.writeString(
                file("one").resolveSibling("two.json"),
                Files.readString(file("one")).replace("10:00:00", "08:30:00"));
        restore();

        assertThat(live(main)).hasSize(2);
    }

    @Test
    void fileWithATrailingCommaAndACommentIsRead() throws IOException {
        create("One", DAILY);
        edit("\n}", ", // mine\n}");
        loseTheStore();
        main.start();

        assertThat(live(main)).hasSize(1);
    }

    @Test
    void likeTasksOfTwoSessionsComeBackEachInItsOwnFolder() throws IOException {
        stub.session("first", folder.resolve("shop")).value("schedule_create", TESTS);
        stub.session("second", folder.resolve("blog")).value("schedule_create", TESTS);
        loseTheStore();
        main.start();
        restore();

        assertThat(folders()).containsExactlyInAnyOrder(folder.resolve("shop"), folder.resolve("blog"));
        assertThat(live(main).findValuesAsString("sessionId")).containsExactlyInAnyOrder("first", "second");
    }

    @Test
    void deletingOneOfTwoLikeTasksLeavesTheOtherToBeRestored() throws IOException {
        String first = stub.session("first", folder.resolve("shop"))
                .value("schedule_create", TESTS)
                .path("id")
                .asString();
        stub.session("second", folder.resolve("blog")).value("schedule_create", TESTS);
        main.value("schedule_delete", Map.of("id", first));
        loseTheStore();
        main.start();

        assertThat(folders()).containsExactly(folder.resolve("blog"));
    }

    @Test
    void likeTaskInAnotherFolderDoesNotStandInForALostOne() throws IOException {
        stub.session("first", folder.resolve("shop")).value("schedule_create", TESTS);
        loseTheStore();
        stub.session("second", folder.resolve("blog")).value("schedule_create", TESTS);
        restore();

        assertThat(folders()).containsExactlyInAnyOrder(folder.resolve("shop"), folder.resolve("blog"));
    }

    @Test
    void pauseEndAndCountOfRunsAreRestored() throws IOException {
        String id = create("One", "\"every_seconds\":3600,\"max_runs\":3,\"until\":\"2027-06-01T00:00Z\"");
        stub.model().replies("Done");
        stub.advance(Duration.ofHours(1));
        main.value("schedule_update", Map.of("id", id, "paused", true));
        loseTheStore();
        main.start();

        assertThat(live(main))
                .singleElement()
                .asString()
                .contains("\"paused\":true", "\"maxRuns\":3", "\"runs\":1", "2027-06-01T00:00:00Z");
        assertThat(states(main)).containsExactly("One paused");
    }

    @Test
    void taskWhoseEndHasPassedIsNotRestored() throws IOException {
        create("One", DAILY + ",\"until\":\"2027-01-06\"");
        loseTheStore();
        stub.advance(Duration.ofDays(7));
        main.start();

        assertThat(live(main)).isEmpty();
    }

    @Test
    void restoreIsShownInTheListAndInHealth() throws IOException {
        create("One", DAILY);
        loseTheStore();
        main.start();

        assertThat(main.call("schedule_list", "{}").text()).contains("Restored from its backup");
        assertThat(stub.host().checkHealth())
                .anyMatch(finding -> finding.text().contains("1 task was restored from the backup: \"One\""));
    }

    @Test
    void lostStandaloneTaskComesBackAtATickWithNoSession() throws IOException {
        agentWithATask();
        loseTheStore();
        stub.tick();

        assertThat(live(main).findValuesAsString("folder"))
                .containsExactly(folder.resolve("shop").toString());
    }

    private HostSession agentWithATask() {
        stub.restartWith("host.taskRunner", "codex");
        HostSession agent = stub.host()
                .session("agent")
                .workingDirectory(folder.resolve("shop"))
                .open();
        agent.call("schedule_create", TESTS.replace("Run the tests", "One"));
        return agent;
    }

    @Test
    void editedStandaloneTaskIsRestoredOnlyByAPerson() throws IOException {
        agentWithATask();
        edit("Do it", "Never approved");
        loseTheStore();
        stub.tick();
        main.start();
        HostSession chat = stub.host().session("main").acceptingDeliveries().open();
        chat.call("memory_tasks", "{\"action\":\"restore\"}", CallOptions.byModel());
        assertThat(live(main)).isEmpty();

        chat.call("memory_tasks", "{\"action\":\"restore\"}", CallOptions.byUser());
        assertThat(live(main)).hasSize(1);
    }

    @Test
    void modelCannotResumeOrRewriteAStandaloneTaskUnasked() {
        HostSession agent = agentWithATask();
        agent.call("memory_tasks", "{\"action\":\"pause\",\"title\":\"One\"}");

        assertThat(agent.call("memory_tasks", "{\"action\":\"resume\",\"title\":\"One\"}", CallOptions.byModel())
                        .text())
                .contains("denied");
        assertThat(agent.call(
                                "schedule_update",
                                "{\"prompt\":\"Other\",\"id\":" + live(main).at("/0/id") + "}",
                                CallOptions.byModel())
                        .text())
                .contains("denied");
    }
}
