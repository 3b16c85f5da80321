package dev.gearloop.core.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.Step;
import dev.gearloop.core.Harness;
import dev.gearloop.core.HarnessFixture;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A shell script stands for the agent here. The real ones run in {@code e2e/agents}. */
class ChosenRunnerTest extends HarnessFixture {
    private static final String TASK =
            "{\"title\":\"Check\",\"prompt\":\"$(touch made); --help\",\"every_seconds\":60}";

    private Path project;
    private Harness harness;

    private void startWith(String runner, String agentScript) throws IOException {
        project = Files.createDirectories(home.resolve("project"));
        Path program = Files.writeString(home.resolve("agent"), "#!/bin/sh\n" + agentScript);
        assertThat(program.toFile().setExecutable(true)).isTrue();
        settings.putAll(Map.of("host.taskRunner", runner, "host.taskRunnerProgram", program.toString()));
        harness = start(Harness.Ownership.FOREIGN_SESSIONS);
    }

    private HostSession session(String id, Path folder) {
        return harness.host()
                .session(id)
                .workingDirectory(folder)
                .contextRecord(home.resolve(id + ".json"))
                .open();
    }

    private CompletableFuture<Void> scheduleAndStart() {
        assertThat(session("agent", project).call("schedule_create", TASK)).isInstanceOf(ToolResult.Success.class);
        now = now.plusSeconds(60);
        return harness.dispatcher().deliverDue();
    }

    private String list() {
        return session("agent", project).call("schedule_list", "{}").text();
    }

    @Test
    void noTaskCanBeMadeUntilARunnerIsChosen() {
        assertThat(start(Harness.Ownership.FOREIGN_SESSIONS).host().tool("schedule_create"))
                .isEmpty();
    }

    @Test
    void taskThatIsNotApprovedIsNotMade() throws IOException {
        startWith("claude-code", "");
        approves = false;

        assertThat(session("agent", project)
                        .call("schedule_create", TASK, CallOptions.byModel())
                        .text())
                .contains("not approved");
        assertThat(harness.schedule().catalog()).isEmpty();
    }

    @Test
    void subagentCannotMakeOne() throws IOException {
        startWith("claude-code", "");

        assertThat(harness.host()
                        .session("helper")
                        .subagent()
                        .open()
                        .call("schedule_create", TASK)
                        .text())
                .contains("cannot_deliver");
    }

    @ParameterizedTest
    @CsvSource({"claude-code, -p --no-session-persistence", "codex, exec --ephemeral --skip-git-repo-check"})
    void agentRunsInTheFolderAndGetsThePromptAsData(String runner, String arguments) throws IOException {
        startWith(runner, "cat > input; echo \"$*\"");
        scheduleAndStart().join();

        assertThat(project.resolve("input"))
                .content()
                .startsWith(HeadlessRun.MARK)
                .endsWith("$(touch made); --help");
        assertThat(project.resolve("made")).doesNotExist();
        assertThat(list()).contains("delivered: " + arguments);
    }

    @Test
    void ownModelCanBeTheRunner() throws IOException {
        startWith("gearloop", "");
        calls("where", 0);
        replies("Seen");
        scheduleAndStart().join();

        assertThat(requests.get(1).history().get(2).text()).contains("project");
        assertThat(list()).contains("delivered: Seen");
    }

    @Test
    void agentThatFailsLeavesItsWordsInTheHistory() throws IOException {
        startWith("codex", "echo Not logged in; echo A warning >&2; exit 3");
        scheduleAndStart().join();

        assertThat(list()).contains("failed", "status 3: Not logged in");
    }

    @Test
    void runIsEndedAtItsTimeLimit() throws IOException {
        settings.put("host.taskTimeLimitSeconds", "1");
        startWith("codex", "sleep 600 & echo $! > child; wait");
        scheduleAndStart().join();
        long child = Long.parseLong(Files.readString(project.resolve("child")).strip());

        assertThat(list()).contains("time limit");
        await().until(() -> ProcessHandle.of(child)
                .flatMap(process -> process.info().command())
                .isEmpty());
    }

    @Test
    void runDoesNotOverlapItself() throws IOException {
        startWith("codex", "cat > /dev/null; echo run >> runs; while [ ! -e done ]; do sleep 0.05; done");
        CompletableFuture<Void> first = scheduleAndStart();
        now = now.plusSeconds(600);
        harness.dispatcher().deliverDue().join();
        Files.createFile(project.resolve("done"));
        first.join();

        assertThat(project.resolve("runs")).hasContent("run");
    }

    @Test
    void missingFolderIsNamed() throws IOException {
        startWith("codex", "");
        project = project.resolve("gone");
        scheduleAndStart().join();

        assertThat(list()).contains("gone is not there");
    }

    @Test
    void outcomeIsGivenToTheWorkspacesSessionsUntilAPersonWritesInOne() throws IOException {
        startWith("codex", "cat > /dev/null; echo All green");
        scheduleAndStart().join();
        Function<String, String> briefing =
                id -> session(id, project).stepWithoutPrompt(Step.Cause.START).text();

        assertThat(session("elsewhere", home)
                        .stepWithoutPrompt(Step.Cause.START)
                        .text())
                .isEmpty();
        assertThat(briefing.apply("first")).contains("\"Check\"", "All green");
        assertThat(briefing.apply("second")).contains("All green");
        session("second", project).step("Hello");
        assertThat(briefing.apply("third")).isEmpty();
    }
}
