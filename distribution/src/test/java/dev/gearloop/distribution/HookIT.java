package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class HookIT extends ProgramFixture {
    @Test
    void hooksWithoutAResidentHostCaptureSyncAndRecallOnAnotherMachine() throws Exception {
        String remote = bareRemote();
        Gearloop desk = gearloop.with("GEARLOOP_HOOKS", "direct")
                .with("GEARLOOP_MEMORY_REMOTE", remote)
                .with("GEARLOOP_MEMORY_SYNC_MINUTES", "0");
        Gearloop laptop =
                Gearloop.in(folder, "laptop").with("GEARLOOP_HOOKS", "direct").with("GEARLOOP_MEMORY_REMOTE", remote);
        desk.hook("UserPromptSubmit", "prompt", "My thermostat is a Vexa 300");
        desk.hook("Stop", "last_assistant_message", "Noted");
        desk.hook("Stop", "last_assistant_message", "Subagent chatter", "agent_id", "7");
        desk.hook("SessionEnd");
        gearloop.awaitTicks();
        laptop.hook("SessionStart", "session_id", "first");
        gearloop.awaitTicks();

        assertThat(laptop.everyEntry()).containsExactly("My thermostat is a Vexa 300", "Noted");
        assertThat(laptop.hook("UserPromptSubmit", "session_id", "two", "prompt", "Which thermostat?")
                        .at("/hookSpecificOutput/additionalContext")
                        .asString())
                .contains("Vexa");
        gearloop.awaitTicks();
    }

    @Test
    void contextIsGivenAgainAfterACompactionButNotOnResume() throws Exception {
        gearloop.value("memory_remember", Map.of("text", "Tea at four"));
        assertThat(gearloop.hook("SessionStart").toString()).contains("Tea at four");

        assertThat(gearloop.hook("SessionStart", "source", "resume").isMissingNode())
                .isTrue();
        assertThat(gearloop.hook("SessionStart", "source", "compact").toString())
                .contains("SessionStart", "Tea at four");
        gearloop.awaitTicks();
    }

    @Test
    void hookAlwaysExitsZero() throws Exception {
        for (Gearloop.Run run : List.of(
                gearloop.feed("{nonsense", "hook"),
                gearloop.run("hook", "--nonsense"),
                gearloop.with("JAVA_HOME", "/absent").run("hook"),
                gearloop.with("GEARLOOP_JAVA_OPTIONS", "-Xmx1k").run("hook"))) {
            assertThat(run)
                    .matches(failed -> failed.status() == 0
                            && failed.out().isEmpty()
                            && !failed.err().isEmpty());
        }
    }

    @Test
    void printedHookCommandRunsFromAnAwkwardHome() throws Exception {
        Gearloop awkward = Gearloop.in(folder, "it's my $HOME");
        awkward.value("memory_remember", Map.of("text", "Tea at four", "scope", "global"));
        String setup = awkward.run("connect", "claude-code").out();
        String command = Gearloop.JSON
                .readTree(setup.substring(setup.indexOf("\n{")))
                .findValue("command")
                .asString();
        assertThat(setup).contains("--no-context");
        assertThat(Gearloop.finish(
                                new ProcessBuilder("sh", "-c", command),
                                "{\"hook_event_name\":\"SessionStart\",\"session_id\":\"1\"}")
                        .out())
                .contains("Tea at four");
        gearloop.awaitTicks();
    }

    private String everythingIn(Path top) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(top)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(new String(Files.readAllBytes(file), UTF_8));
            }
        }
        return all.toString();
    }

    @Test
    void turnThatBeginsWhereMemoryIsOffLeavesNothing() throws Exception {
        Gearloop ruled = gearloop.with("GEARLOOP_MEMORY_WORKSPACE_RULES", "[{\"folder\":\"diary\",\"mode\":\"off\"}]");
        ruled.hook(
                "UserPromptSubmit",
                "prompt",
                "Zeppelin prompt",
                "cwd",
                Files.createDirectory(folder.resolve("diary")).toString());
        gearloop.awaitTicks();
        assertThat(everythingIn(gearloop.home())).doesNotContain("Zeppelin");

        ruled.hook("Stop", "last_assistant_message", "Zeppelin reply");
        assertThat(everythingIn(gearloop.home())).doesNotContain("Zeppelin");
    }

    @Test
    void turnStaysLocalAfterItsCloneIsRemoved() throws Exception {
        Gearloop ruled = gearloop.with(
                "GEARLOOP_MEMORY_WORKSPACE_RULES", "[{\"remote\":\"example.com/employer/*\",\"mode\":\"local\"}]");
        Path clone = folder.resolve("clone");
        Gearloop.tool(clone, "sh", "-c", "git init && git remote add origin git@example.com:employer/app.git");
        ruled.hook("UserPromptSubmit", "prompt", "Zeppelin prompt", "cwd", clone.toString());
        gearloop.awaitTicks();
        PathUtils.deleteDirectory(clone);
        ruled.hook("Stop", "last_assistant_message", "Noted", "cwd", clone.toString());

        assertThat(everythingIn(gearloop.home().resolve("data/memory/local"))).contains("Zeppelin prompt");
        assertThat(everythingIn(gearloop.home().resolve("memory"))).doesNotContain("Zeppelin");
    }

    @Test
    void pendingPromptsAreRedactedAndGoWithTheirTurn() throws Exception {
        Path pending = gearloop.home().resolve("data/host/hooks");
        gearloop.hook("UserPromptSubmit", "prompt", "Zeppelin, password: Birke4711!x");
        gearloop.hook("UserPromptSubmit", "prompt", "Zeppelin for the helper", "agent_id", "7");
        assertThat(everythingIn(pending)).contains("Zeppelin").doesNotContain("Birke");

        gearloop.hook("Stop", "last_assistant_message", "Noted");
        assertThat(everythingIn(pending)).doesNotContain("Zeppelin");
        gearloop.awaitTicks();
    }

    @Test
    void ruleThatIsAddedDuringATurnCoversItsPrompt() throws Exception {
        String diary = Files.createDirectory(folder.resolve("diary")).toString();
        gearloop.hook("UserPromptSubmit", "prompt", "Zeppelin prompt", "cwd", diary);
        gearloop.awaitTicks();

        gearloop.with(
                        "GEARLOOP_MEMORY_WORKSPACE_RULES",
                        "[{\"folder\":\"diary\",\"mode\":\"off\"},{\"folder\":\"project\",\"mode\":\"local\"}]")
                .hook("Stop", "last_assistant_message", "Noted");
        assertThat(everythingIn(gearloop.home())).doesNotContain("Zeppelin");
    }
}
