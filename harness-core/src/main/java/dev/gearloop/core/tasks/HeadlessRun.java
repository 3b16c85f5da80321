package dev.gearloop.core.tasks;

import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.core.settings.RunnerChoice;
import dev.gearloop.scheduler.internal.RunOutcome;
import dev.gearloop.support.AgentProcess;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.ProcessIdentity;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One run of a task by a coding agent's own command. It adds no permission to the agent's settings, and leaves no
 * session there.
 *
 * @param processFile names the agent's process while it runs
 */
public record HeadlessRun(HarnessSettings settings, Map<String, String> environment, Path processFile) {
    /** Opens the prompt, so that hooks do not take it for the user's words, and the agent does not take it for a command. */
    public static final String MARK = "<scheduled-task>";

    RunOutcome run(Path folder, String prompt) {
        boolean isCodex = settings.taskRunner() == RunnerChoice.CODEX;
        String program = Objects.toString(settings.taskRunnerProgram(), isCodex ? "codex" : "claude");
        AgentProcess agent =
                new AgentProcess(program, folder, environment, Duration.ofSeconds(settings.taskTimeLimitSeconds()));
        Process process;
        try {
            endLeftover();
            process = agent.start(
                    isCodex
                            ? List.of("exec", "--ephemeral", "--skip-git-repo-check")
                            : List.of("-p", "--no-session-persistence"));
        } catch (IOException e) {
            return new RunOutcome(
                    RunOutcome.Kind.NEVER_ARRIVED,
                    e.getMessage() + ". Put it on the PATH, or set host.taskRunnerProgram");
        }
        try {
            DurableFiles.replace(processFile, VersionedJson.encode(ProcessIdentity.of(process.toHandle())));
            String reply = agent.finish(
                    process,
                    MARK + "The user scheduled this earlier, and is not there to answer questions.</scheduled-task>\n\n"
                            + prompt);
            Files.deleteIfExists(processFile);
            return new RunOutcome(RunOutcome.Kind.REPLIED, reply);
        } catch (InterruptedException | InterruptedIOException e) {
            return new RunOutcome(RunOutcome.Kind.FAILED, "Gearloop was stopped during the run");
        } catch (IOException e) {
            return new RunOutcome(RunOutcome.Kind.FAILED, String.valueOf(e.getMessage()));
        } finally {
            AgentProcess.kill(process.toHandle());
        }
    }

    /** The agent of a host that was killed goes on by itself, and must not overlap the next run. */
    private void endLeftover() throws IOException {
        if (Files.exists(processFile)) {
            VersionedJson.read(processFile, ProcessIdentity.class).elsewhere().ifPresent(AgentProcess::kill);
        }
    }
}
