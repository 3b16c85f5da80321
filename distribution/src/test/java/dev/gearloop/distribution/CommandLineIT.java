package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CommandLineIT extends ProgramFixture {
    @Test
    void whatOneChatRemembersTheNextFinds() throws Exception {
        assertThat(gearloop.feed("/memory_remember We deploy on Fridays\nhello\n", "chat")
                        .out())
                .contains("Remembered as", "No model is set");
        assertThat(gearloop.feed("/memory_search query=deploy limit=1\n", "chat"))
                .matches(run ->
                        run.status() == 0 && run.err().isEmpty() && run.out().contains("We deploy on Fridays"));
    }

    @Test
    void outputStaysValidAndBadInputGetsOneLine() throws Exception {
        NoisyPlugin.dropInto(gearloop);
        Files.writeString(gearloop.home().resolve("plugins/broken.jar"), "no zip");
        Gearloop.Run shout = gearloop.run("call", "shout", "{\"a\":1}", "--json");
        assertThat(shout.json().toString())
                .isEqualTo("{\"ok\":true,\"value\":{\"a\":1},\"text\":\"{\\\"a\\\":1}\",\"meta\":{\"a\":1}}");
        assertThat(shout.err()).contains("[noisy] not JSON");
        assertThat(gearloop.run("plugins", "--json").json().findValuesAsString("state"))
                .containsExactly("failed", "active", "active", "active", "active");
        Gearloop.Run crash = gearloop.run("call", "crash", "--json");
        assertThat(crash.status()).isEqualTo(1);
        assertThat(crash.json().at("/error/message").asString())
                .contains("boom", "noisy.log")
                .hasLineCount(1);
        assertThat(gearloop.run("call", "--nonsense"))
                .matches(run -> run.status() == 2 && run.err().lines().count() == 1);
        assertThat(gearloop.run("doctor"))
                .matches(run -> run.status() == 1 && run.out().contains("copy or build it again"));
    }

    @Test
    void chatAsksApprovalWaitsForBackgroundWorkAndResumesAfterAKill() throws Exception {
        Files.copy(
                Gearloop.INSTALLATION.resolve("optional/plugin-terminal.jar"),
                Files.createDirectories(gearloop.home().resolve("plugins")).resolve("terminal.jar"));
        NoisyPlugin.dropInto(gearloop);
        try (ModelServer model = new ModelServer(messages -> {
            String last = messages.get(messages.size() - 1).path("content").asString("");
            return switch (last) {
                case "build" ->
                    ModelServer.call("terminal_create", Map.of("name", "build", "command", "sleep 2; echo built"));
                case "hang" -> ModelServer.call("hang", Map.of());
                default -> ModelServer.text("Heard: " + (last.equals("recap") ? messages : last));
            };
        })) {
            Gearloop chat = model.behind(gearloop).with("GEARLOOP_MEMORY_CAPTURE", "false");
            assertThat(chat.feed("build\nn\nbuild\ny\n", "chat").out())
                    .containsSubsequence(
                            "Allow terminal_create",
                            "not approved",
                            "Allow",
                            "running",
                            "Waiting in the background for: terminal build",
                            "Heard:",
                            "built");
            Process killed = chat.command("chat", "--session", "long").start();
            killed.getOutputStream().write("hang\n".getBytes(UTF_8));
            killed.getOutputStream().flush();
            assertThat(killed.inputReader(UTF_8).readLine()).contains("hang");
            killed.destroyForcibly().waitFor();
            assertThat(chat.feed("recap\n/sessions\n/stop long\n", "chat", "--session", "long")
                            .out())
                    .contains("may or may not have taken effect", "* long", "Stopped long");
        }
    }

    @Test
    void oneOfTwoRunningChatsDeliversATask() throws Exception {
        AtomicInteger deliveries = new AtomicInteger();
        assertThat(gearloop.run("call", "schedule_create", "title=Ping", "prompt=Say ping", "after_seconds=4")
                        .out())
                .contains("Nothing is running");
        assertThat(gearloop.run("doctor").out()).contains("nothing is running that would deliver");
        try (ModelServer model =
                new ModelServer(messages -> ModelServer.text("Pong " + deliveries.incrementAndGet()))) {
            List<Process> chats = List.of(
                    model.behind(gearloop).command("chat").start(),
                    model.behind(gearloop).command("chat").start());
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Files.readString(gearloop.home().resolve("storages/schedule.json"))
                            .contains("delivered"));
            for (Process chat : chats) {
                chat.getOutputStream().close();
                chat.waitFor();
            }
        }
        assertThat(deliveries).hasValue(1);
        assertThat(gearloop.run("call", "schedule_list").out()).contains("delivered: Pong 1");
    }

    @Test
    void hooksAloneRecallCaptureAndSyncTwoMachines() throws Exception {
        String remote = bareRemote();
        Gearloop desk = gearloop.with("GEARLOOP_MEMORY_REMOTE", remote).with("GEARLOOP_MEMORY_SYNC_MINUTES", "0");
        Gearloop laptop = Gearloop.in(folder, "laptop").with("GEARLOOP_MEMORY_REMOTE", remote);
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
        assertThat(laptop.hook("SessionStart", "session_id", "two", "source", "resume")
                        .isMissingNode())
                .isTrue();
        assertThat(laptop.hook("SessionStart", "session_id", "two", "source", "compact")
                        .toString())
                .contains("SessionStart", "Vexa");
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
}
