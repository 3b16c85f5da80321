package dev.gearloop.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.stub.PluginContract;
import dev.gearloop.stub.StubHarness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PackagedTerminalIT extends PluginContract {
    @RegisterExtension
    final StubHarness stub = stub();

    @TempDir
    Path folder;

    @Override
    protected StubHarness stub() {
        return StubHarness.builder()
                .jar(Path.of("target/plugin-terminal.jar"))
                .host(host -> host.approver((session, tool, arguments) ->
                                !arguments.toString().contains("forbidden"))
                        .environment(Map.of("MINE", "opensesame", "HARMLESS", "kept")))
                .setting("host.apiKey", "${env:MINE}")
                .build();
    }

    @Override
    protected void exercise(StubHarness used) {
        used.main().value("terminal_create", Map.of("name", "server", "command", "sleep 600"));
    }

    @Override
    protected Set<String> lastingThreads() {
        return Set.of("JNA Cleaner");
    }

    private void start(String command) {
        stub.main().value("terminal_create", Map.of("name", "../a b;$(c)", "command", command));
    }

    private JsonNode call(String tool, Map<String, Object> arguments) {
        Map<String, Object> named = new HashMap<>(arguments);
        named.put("name", "../a b;$(c)");
        return stub.main().value(tool, named);
    }

    private String run(String command) {
        start(command);
        return call("terminal_read", Map.of("wait", true)).path("output").asString();
    }

    @Test
    void longCommandIsReportedInTheSameTurnAndBothRepliesSurviveARestart() throws IOException {
        stub.model()
                .calls(
                        "terminal_create",
                        Map.of(
                                "name",
                                "build",
                                "command",
                                "until [ -e go ]; do sleep 0.05; done; echo built; exit 3",
                                "directory",
                                folder.toString()))
                .replies("It is running")
                .replies("It failed");
        assertThat(stub.main().say("Build it")).isEqualTo("It is running");
        assertThat(stub.main().waitingFor()).containsExactly("terminal build");
        Files.createFile(folder.resolve("go"));
        stub.main().awaitIdle();
        assertThat(stub.model().requests().get(2).text()).contains("exited with code 3", "built");
        stub.restart();
        assertThat(stub.main().replies()).containsExactly(List.of("It is running", "It failed"));
    }

    @Test
    void serverNeedNotHoldTheTurn() {
        stub.model()
                .calls("terminal_create", Map.of("name", "server", "command", "sleep 600", "holdTurn", false))
                .replies("Up");
        stub.main().say("Serve");

        assertThat(stub.main().waitingFor()).isEmpty();
        assertThat(stub.main().call("terminal_list", "{}").text()).isEqualTo("server: running (sleep 600)");
    }

    @Test
    void stoppedSessionTakesItsTerminalsWithIt() throws IOException {
        Path file = folder.resolve("pid");
        start("echo $$ > " + file + "; exec sleep 600");
        stub.session("other").value("terminal_create", Map.of("name", "kept", "command", "sleep 600"));
        await().until(() -> Files.exists(file) && Files.size(file) > 0);
        ProcessHandle process =
                ProcessHandle.of(Long.parseLong(Files.readString(file).strip())).orElseThrow();

        stub.main().stop();

        await().until(() -> !process.isAlive());
        assertThat(stub.session("other").call("terminal_list", "{}").text()).contains("running");
    }

    @Test
    void modelNeedsApprovalToCreateATerminal() {
        assertThat(stub.main()
                        .callAsModel("terminal_create", Map.of("name", "x", "command", "echo forbidden"))
                        .text())
                .contains("denied");
        assertThat(stub.main().call("terminal_list", "{}").text()).isEqualTo("No terminals.");
    }

    @Test
    void sessionCannotReadAnothersTerminal() {
        exercise(stub);
        assertThat(stub.session("other")
                        .call("terminal_read", Map.of("name", "server"))
                        .text())
                .contains("not_found");
    }

    @Test
    void outputIsCleanText() {
        assertThat(
                        run(
                                "printf '\\033[31mred\\033[0m\\033]0;title\\007\\n10%% done\\r100%%\\033[K\\na\\nb\\n\\033[2Ax\\ny\\n\\303'; sleep 0.2; printf '\\251\\n'; stty size"))
                .isEqualTo("red\n100%\nx\ny\né\n50 200\n");
    }

    @Test
    void interactiveShellIsDriven() {
        start("PS1='ready> ' sh -i");
        assertThat(call("terminal_wait", Map.of("pattern", "ready> "))
                        .path("matched")
                        .asBoolean())
                .isTrue();
        call("terminal_send", Map.of("text", "echo $((6 * 7)); sleep 600", "keys", List.of("Enter")));
        assertThat(call("terminal_wait", Map.of("pattern", "^42\\n"))
                        .path("output")
                        .asString())
                .isEqualTo("echo $((6 * 7)); sleep 600\n42\n");
        assertThat(call("terminal_read", Map.of("wait", true, "timeoutSeconds", 1))
                        .toString())
                .contains("\"running\"", "\"timedOut\":true");
        call("terminal_send", Map.of("keys", List.of("ctrl-c")));
        call("terminal_wait", Map.of("pattern", "ready> "));
        call("terminal_send", Map.of("text", "exit 4\n"));
        assertThat(call("terminal_wait", Map.of("pattern", "never")).toString())
                .contains("\"exitCode\":4", "\"matched\":false");
        assertThat(call("terminal_read", Map.of("wait", true, "scrollback", true))
                        .path("output")
                        .asString())
                .isEmpty();
    }

    @Test
    void modelsKeyIsNotInTheEnvironment() {
        assertThat(run("echo $MINE $HARMLESS")).isEqualTo("kept\n");
    }

    @Test
    void floodIsBoundedAndEveryCharacterIsAccountedFor() {
        start("head -c 20000000 /dev/zero | tr '\\0' x; echo end");
        long seen = 0;
        JsonNode page;
        int pages = 0;
        do {
            page = call("terminal_read", Map.of("wait", true));
            seen += page.path("dropped").asLong()
                    + page.path("output").asString().length();
            pages++;
        } while (page.path("more").asInt() > 0);
        assertThat(seen).isEqualTo(20_000_004);
        assertThat(pages).isLessThan(25);
        assertThat(page.path("output").asString()).endsWith("end\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void killingOrClosingLeavesNoProcess(boolean byTool) {
        start("trap '' HUP; (sleep 600 & echo $!); sleep 600 & echo $!; echo started; wait");
        List<Long> children = call("terminal_wait", Map.of("pattern", "started"))
                .path("output")
                .asString()
                .lines()
                .limit(2)
                .map(Long::valueOf)
                .toList();
        if (byTool) {
            assertThat(call("terminal_kill", Map.of()).path("state").asString()).isEqualTo("killed");
        } else {
            stub.close();
        }
        // A killed orphan that nobody has reaped yet has no command.
        await().until(() -> children.stream()
                .allMatch(pid -> ProcessHandle.of(pid)
                        .flatMap(process -> process.info().command())
                        .isEmpty()));
    }
}
