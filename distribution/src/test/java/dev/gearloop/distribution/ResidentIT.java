package dev.gearloop.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("long")
class ResidentIT extends ProgramFixture {
    private static void turn(Gearloop caller, String prompt) throws Exception {
        caller.hook("UserPromptSubmit", "prompt", prompt);
        caller.hook("Stop");
    }

    private ProcessHandle resident() throws IOException {
        return gearloop.resident().orElseThrow();
    }

    private static void awaitEnd(ProcessHandle process) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> process.info().command().isEmpty());
    }

    @Test
    void twentyHooksAtOnceStartOneHostWhichOnlyThisUserCanReach() throws Exception {
        Gearloop marked = gearloop.with("GEARLOOP_JAVA_OPTIONS", "-Dmark=" + folder.getFileName());
        ExecutorService callers = Executors.newCachedThreadPool();
        List<Callable<JsonNode>> hooks = IntStream.range(0, 20)
                .<Callable<JsonNode>>mapToObj(
                        number -> () -> marked.hook("UserPromptSubmit", "session_id", "s" + number, "prompt", "Hello"))
                .toList();
        for (Future<JsonNode> hook : callers.invokeAll(hooks)) {
            hook.get();
        }
        callers.shutdown();
        await().untilAsserted(() -> assertThat(ProcessHandle.allProcesses()
                        .filter(process ->
                                process.info().commandLine().orElse("").contains("-Dmark=" + folder.getFileName())))
                .containsExactly(resident()));
        assertThat(Files.getPosixFilePermissions(gearloop.home().resolve("data/host/resident")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(gearloop.run("stop").out()).contains("Stopped");
        assertThat(gearloop.resident()).isEmpty();
    }

    @Test
    void hostDoesTheIdleWorkAndThenExits() throws Exception {
        String remote = bareRemote();
        Gearloop brief = gearloop.withEmbeddings()
                .with("GEARLOOP_MEMORY_REMOTE", remote)
                .with("GEARLOOP_HOST_RESIDENT_IDLE_SECONDS", "2");
        turn(brief, "Tea at four");
        awaitEnd(resident());
        assertThat(Gearloop.tool(Path.of(remote), "git", "log", "-p", "--all")).contains("Tea at four");
        assertThat(gearloop.home().resolve("data/host/cadences/host.hook-tick")).doesNotExist();
    }

    @Test
    void hookAfterAKillAChangedJarOrChangedSettingsIsRight() throws Exception {
        turn(gearloop, "First");
        ProcessHandle killed = resident();
        killed.destroyForcibly();
        awaitEnd(killed);
        turn(gearloop, "Second");
        gearloop.install(StallingPlugin.class, "stalling.jar");
        assertThat(gearloop.hook("SessionStart").toString()).contains("Stalling is loaded");
        Files.writeString(gearloop.home().resolve("config.json"), "{\"memory\":{\"capture\":false}}");
        turn(gearloop, "Third");
        assertThat(gearloop.everyEntry()).containsExactly("First", "Second");
    }

    @Test
    void callerWithOtherOptionsOrVariablesIsNotAnsweredFromTheseOnes() throws Exception {
        gearloop.value("memory_remember", Map.of("text", "Tea at four", "scope", "global"));
        gearloop.hook("SessionStart");
        ProcessHandle first = resident();
        assertThat(gearloop.with("GEARLOOP_MEMORY_INJECTION_MAX_CHARS", "0")
                        .hook("SessionStart", "session_id", "two")
                        .isMissingNode())
                .isTrue();
        assertThat(gearloop.feed(
                                "{\"hook_event_name\":\"SessionStart\",\"session_id\":\"3\"}",
                                "hook",
                                "--set",
                                "memory.injectionMaxChars=0")
                        .out())
                .isEmpty();
        assertThat(gearloop.with("UNRELATED", "1")
                        .hook("SessionStart", "session_id", "four")
                        .toString())
                .contains("Tea at four");
        assertThat(resident()).isEqualTo(first);
        gearloop.awaitTicks();
    }

    @Test
    void homeWithALongPathHasAHostUntilItIsDeleted() throws Exception {
        Gearloop deep = Gearloop.in(folder, "a-long-name-".repeat(12));
        turn(deep, "Tea at four");
        ProcessHandle resident = deep.resident().orElseThrow();
        // The host may be adding a file to a folder that rm has just emptied.
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> Gearloop.tool(folder, "rm", "-rf", deep.home().toString()));
        awaitEnd(resident);
    }

    @Test
    void hostThatHangsIsKilledAndTheHookDoesTheWork() throws Exception {
        gearloop.hook("UserPromptSubmit", "prompt", "Tea at four");
        ProcessHandle frozen = resident();
        Gearloop.tool(folder, "sh", "-c", "kill -STOP " + frozen.pid());
        gearloop.hook("Stop", "last_assistant_message", "Noted");
        awaitEnd(frozen);
        gearloop.awaitTicks();
        assertThat(gearloop.everyEntry()).containsExactly("Tea at four", "Noted");
    }

    @Test
    void turnIsKeptOnceWhenTheHostIsKilledHalfway() throws Exception {
        gearloop.install(StallingPlugin.class, "stalling.jar");
        Path stall = Files.createFile(gearloop.directory().resolve("stall"));
        gearloop.hook("UserPromptSubmit", "prompt", "Tea at four");
        ProcessHandle resident = resident();
        FutureTask<JsonNode> stop = new FutureTask<>(() -> gearloop.hook("Stop", "last_assistant_message", "Noted"));
        new Thread(stop).start();
        await().ignoreExceptions().until(() -> gearloop.everyEntry().contains("Noted"));
        resident.destroyForcibly();
        Files.delete(stall);
        stop.get();
        gearloop.hook("SessionEnd");
        gearloop.awaitTicks();
        assertThat(gearloop.everyEntry()).containsExactly("Tea at four", "Noted");
    }

    @Test
    void hookWithoutCurlDoesTheWorkItself() throws Exception {
        Path programs = Files.createDirectory(folder.resolve("programs"));
        Gearloop.tool(
                programs,
                "sh",
                "-c",
                "for name in sh head ls awk cksum find locale readlink mkdir; do ln -s $(command -v $name) .; done");
        turn(
                gearloop.with("PATH", programs.toString()).with("JAVA_HOME", System.getProperty("java.home")),
                "Tea at four");
        assertThat(gearloop.resident()).isEmpty();
        gearloop.awaitTicks();
        assertThat(gearloop.everyEntry()).containsExactly("Tea at four");
    }
}
