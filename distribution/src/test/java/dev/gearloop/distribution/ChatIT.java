package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ChatIT extends ProgramFixture {
    /** Starts a build, hangs or repeats the conversation when it is told to, and otherwise echoes. */
    private static Object answer(List<JsonNode> messages) {
        String last = messages.get(messages.size() - 1).path("content").asString("");
        String prompt = StringUtils.substringBefore(last, "\n\n<context>");
        return switch (prompt) {
            case "build" ->
                ModelServer.call("terminal_create", Map.of("name", "build", "command", "sleep 2; echo built"));
            case "hang" -> ModelServer.call("hang", Map.of());
            default -> ModelServer.text("Heard: " + (prompt.equals("recap") ? messages : prompt));
        };
    }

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
    @Tag("long")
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
    void approvedCommandIsWaitedForAndARefusedOneIsNotRun() throws Exception {
        Files.copy(
                Gearloop.INSTALLATION.resolve("optional/plugin-terminal.jar"),
                Files.createDirectories(gearloop.home().resolve("plugins")).resolve("terminal.jar"));
        try (ModelServer model = new ModelServer(ChatIT::answer)) {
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
        }
    }

    @Test
    void sessionResumesAfterAKillInAToolCall() throws Exception {
        NoisyPlugin.dropInto(gearloop);
        try (ModelServer model = new ModelServer(ChatIT::answer)) {
            Gearloop chat = model.behind(gearloop).with("GEARLOOP_MEMORY_CAPTURE", "false");
            Process killed = chat.command("chat", "--session", "long").start();
            killed.getOutputStream().write("hang\n".getBytes(UTF_8));
            killed.getOutputStream().flush();
            assertThat(killed.inputReader(UTF_8).readLine()).contains("hang");
            killed.destroyForcibly().waitFor();

            assertThat(chat.feed("recap\n", "chat", "--session", "long").out())
                    .contains("may or may not have taken effect");
        }
    }

    @Test
    void sessionIsListedAndCanBeStopped() throws Exception {
        assertThat(gearloop.feed("/sessions\n/stop long\n", "chat", "--session", "long")
                        .out())
                .contains("* long", "Stopped long");
    }

    @Test
    void continueResumesTheLastSessionInWhichSomethingWasSaid() throws Exception {
        try (ModelServer model = new ModelServer(ChatIT::answer)) {
            Gearloop chat = model.behind(gearloop).with("GEARLOOP_MEMORY_CAPTURE", "false");
            chat.feed("Plan the harbour trip\n", "chat");
            chat.feed("/tools\n", "chat", "--session", "silent");

            assertThat(chat.feed("recap\n", "chat", "--continue").out()).containsPattern("Heard: \\[.*harbour trip");
        }
    }

    @Test
    void sessionIsTitledByItsFirstPromptUntilItIsRenamed() throws Exception {
        try (ModelServer model = new ModelServer(ChatIT::answer)) {
            assertThat(model.behind(gearloop)
                            .feed("Plan the trip\n/sessions\n/rename Harbour\n/sessions\n", "chat")
                            .out())
                    .containsPattern("(?s)\\* [^\\n]*  Plan the trip\\n.*\\* [^\\n]*  Harbour\\n");
        }
    }

    @Test
    void usageAddsUpTheSessionsTokens() throws Exception {
        try (ModelServer model = new ModelServer(ChatIT::answer)) {
            assertThat(model.behind(gearloop).feed("one\ntwo\n/usage\n", "chat").out())
                    .contains("2 requests: 60 tokens in (0 of them from the cache), 10 out");
        }
    }

    @Test
    void replyThatWasCutOffExitsWithOneAndIsNotRemembered() throws Exception {
        try (ModelServer model = new ModelServer(messages -> ModelServer.text("The lighthouse is not"), "length")) {
            Gearloop.Run run = model.behind(gearloop).feed("Is the tower safe?\n", "chat");

            assertThat(run.status()).isEqualTo(1);
            assertThat(run.out()).contains("The lighthouse is not [cut off]", "length limit");
            assertThat(gearloop.run("call", "memory_search", "query=lighthouse tower")
                            .out())
                    .contains("tower")
                    .doesNotContain("is not");
        }
    }

    @Test
    void keyFromTheProvidersVariableIsASecret() throws Exception {
        try (ModelServer model = new ModelServer(ChatIT::answer)) {
            Gearloop chat = model.behind(gearloop)
                    .with("GEARLOOP_HOST_PROVIDER", "mistral")
                    .with("MISTRAL_API_KEY", "Quokka42Quokka");

            assertThat(chat.feed("Is Quokka42Quokka right?\n", "chat").out()).contains("Heard: Is *** right?");
            assertThat(chat.run("connect", "systemd").out()).contains("MISTRAL_API_KEY");
        }
    }

    @Test
    void onlyTheProviderInUseIsLoaded() throws Exception {
        Path classes = folder.resolve("classes.log");
        try (ModelServer model = new ModelServer(ChatIT::answer)) {
            model.behind(gearloop)
                    .with("GEARLOOP_JAVA_OPTIONS", "-Xlog:class+load:file=" + classes)
                    .feed("one\n", "chat");
        }

        assertThat(Files.readString(classes))
                .contains("OpenAiStreamingChatModel")
                .doesNotContain("model.anthropic", "model.googleai");
    }

    @Test
    void doctorSendsTheModelTheRealTools() throws Exception {
        try (ModelServer model = new ModelServer(ChatIT::answer)) {
            assertThat(model.behind(gearloop).run("doctor").out()).contains("The model scripted answers");
            assertThat(model.lastRequest().path("tools").toString()).contains("memory_search", "schedule_create");
        }
    }

    @Test
    @Tag("long")
    void nextChatStartsWithATasksFailure() throws Exception {
        gearloop.run("call", "schedule_create", "title=Ping", "prompt=Say ping", "after_seconds=1");
        try (ModelServer model = new ModelServer(messages -> ModelServer.text("Po"), "length")) {
            Process chat = model.behind(gearloop).command("chat").start();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Files.readString(gearloop.home().resolve("storages/schedule.json"))
                            .contains("failed"));
            chat.getOutputStream().close();
            chat.waitFor();
        }

        assertThat(gearloop.feed("", "chat").out()).contains("The task \"Ping\" failed", "length limit");
    }
}
