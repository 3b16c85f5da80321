package dev.gearloop.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.Tool;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HealthFinding;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McpPluginTest {
    @TempDir
    Path notes;

    private final Map<String, Object> servers = new LinkedHashMap<>();
    private final StubHarness.Builder builder = StubHarness.builder().plugin(new McpPluginFactory());
    private Map<String, Object> sample;
    private StubHarness stub;

    @BeforeEach
    void describeServer() {
        sample = SampleServer.settings(notes);
        servers.put("sample", sample);
    }

    @AfterEach
    void close() {
        stub.close();
    }

    private StubSession session() {
        if (stub == null) {
            stub = builder.setting("mcp.servers", Json.MAPPER.writeValueAsString(servers))
                    .build();
        }
        return stub.main();
    }

    private boolean serverRuns() throws IOException {
        return ProcessHandle.of(Long.parseLong(Files.readString(notes.resolve("pid"))))
                .filter(ProcessHandle::isAlive)
                .isPresent();
    }

    @Test
    void serverStartsOnlyWhenItsToolsAreWanted() throws IOException {
        session().step("Hello");
        session().value("schedule_list", "{}");
        session().call("other_tool", "{}");
        stub.tick();
        assertThat(notes.resolve("pid")).doesNotExist();
        assertThat(session().tools()).contains("sample_echo_text");
        assertThat(serverRuns()).isTrue();
    }

    @Test
    void serverEndsWithTheHost() throws IOException {
        session().tools();
        stub.close();
        assertThat(serverRuns()).isFalse();
    }

    @Test
    void resultHasItsTextAndItsStructure() {
        ToolResult.Success result =
                (ToolResult.Success) session().callAsModel("sample_echo_text", Map.of("text", "Grüezi"));
        assertThat(result.text()).isEqualTo("Grüezi");
        assertThat(result.value()).hasToString("{\"length\":6}");
    }

    @Test
    void schemaAndHintsAreTheServers() {
        session();
        ToolDescriptor tool = stub.host().tool("sample_echo_text").orElseThrow();
        assertThat(tool.inputSchema().at("/properties/text/type").asString()).isEqualTo("string");
        assertThat(tool.traits()).containsExactly(Tool.Trait.READ_ONLY);
        assertThat(tool.hint(Tool.Trait.OPEN_WORLD)).contains(false);
    }

    @Test
    void imageIsAnAttachment() {
        assertThat(session().attachments("sample_draw", "{}"))
                .singleElement()
                .hasToString("image-1.png (image/png, 3 bytes)");
    }

    @Test
    void toolWithAnOldSchemaAnOddHintAndAnUnknownPartStillWorks() {
        assertThat(session()
                        .call("sample_odd", Map.of("pair", List.of("a"), "size", 1, "word", "b"))
                        .text())
                .contains("\"video\" is left out", "Filmed");
    }

    @Test
    void oldSchemaKeepsItsMeaning() {
        assertThat(session()
                        .call("sample_odd", Map.of("pair", List.of(1), "size", 0))
                        .text())
                .contains("invalid_input", "$.pair[0]", "$.size");
    }

    @Test
    void toolsFailureIsTheCalls() {
        assertThat(session().call("sample_fail", "{}")).isEqualTo(new ToolResult.Failure("tool_error", "No such page"));
    }

    @Test
    void toolThatMayWriteNeedsApproval() {
        assertThat(session().callAsModel("sample_write", "{}").text()).contains("needs a person's approval");
    }

    @Test
    void trustedServerNeedsNone() {
        sample.put("trusted", true);
        assertThat(session().callAsModel("sample_write", "{}").text()).isEqualTo("Done");
    }

    @Test
    void excludedToolDoesNotExist() {
        sample.put("disabledTools", List.of("write"));
        assertThat(session().tools()).contains("sample_draw").doesNotContain("sample_write");
    }

    @Test
    void confinedSessionGetsNoTools() {
        session();
        assertThat(stub.confined("theirs", "customer")
                        .call("sample_write", "{}")
                        .text())
                .contains("unknown_tool")
                .doesNotContain("sample_draw");
    }

    @Test
    void embedderCanGiveThemToConfinedSessions() {
        builder.setting("mcp.allowConfined", "true");
        session();
        assertThat(stub.confined("theirs", "customer").tools()).contains("sample_write");
    }

    @Test
    void changedListIsReadAgain() {
        session().value("sample_grow", "{}");
        await().until(() -> session().tools().contains("sample_grown"));
    }

    @Test
    void progressArrivesAndCancellationReachesTheServer() {
        session();
        Thread caller = Thread.currentThread();
        List<Long> progress = new CopyOnWriteArrayList<>();
        ToolResult result = stub.host()
                .session("main")
                .open()
                .call("sample_wait", "{}", CallOptions.byUser().onProgress((done, total, message) -> {
                    progress.addAll(List.of(done, total));
                    caller.interrupt();
                }));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(result.text()).contains("cancelled");
        assertThat(progress).containsExactly(50L, 100L);
        await().untilAsserted(() -> assertThat(notes.resolve("cancelled")).hasContent("true"));
    }

    @Test
    void crashFailsItsCallAndTheNextStartsTheServerAgain() {
        assertThat(session().call("sample_crash", "{}").text()).contains("status 3", "Out of luck");
        assertThat(session().call("sample_write", "{}").text()).isEqualTo("Done");
    }

    @Test
    void serverGetsItsOwnVariablesAndNoOtherSecret() {
        sample.put("env", Map.of("OWN_TOKEN", "Eiche0815x"));
        builder.setting("host.apiKey", "Birke4711x").host(host -> host.environment(Map.of("MODEL_KEY", "Birke4711x")));
        assertThat(session().call("sample_variables", "{}").text())
                .contains("OWN_TOKEN", "PATH")
                .doesNotContain("MODEL_KEY");
    }

    @Test
    void serversThatCannotStartCostOnlyTheirOwnToolsAndAreNamed() {
        servers.put("missing", Map.of("command", "no-such-program"));
        servers.put("quitter", Map.of("command", List.of("sh", "-c"), "args", List.of("echo Bad key >&2; exit $0", 2)));
        servers.put("empty", Map.of());
        servers.put("off", Map.of("command", "no-such-program", "disabled", true));
        assertThat(session().tools()).contains("sample_write");
        assertThat(stub.host().checkHealth().stream()
                        .filter(finding -> finding.severity() == HealthCheck.Severity.FAILURE)
                        .map(HealthFinding::text))
                .satisfiesExactlyInAnyOrder(
                        text -> assertThat(text).contains("'missing'", "was not found"),
                        text -> assertThat(text).contains("'quitter'", "status 2 (Bad key)"),
                        text -> assertThat(text).contains("'empty'", "a command or a url"));
    }

    @Test
    void failureIsReportedOnce() {
        servers.put("missing", Map.of("command", "no-such-program"));
        session().tools();
        session().tools();
        assertThat(stub.problems()).singleElement().asString().contains("'missing' cannot start");
    }

    @Test
    void serverThatHangsKeepsNoOtherWaitingAndIsKilledWithItsChildren() throws IOException {
        servers.put(
                "stuck",
                Map.of(
                        "command",
                        "sh",
                        "args",
                        List.of("-c", "trap '' TERM; sleep 600 & echo $! > child; wait"),
                        "cwd",
                        notes.toString()));
        session();
        Thread lookup = new Thread(() -> stub.host().tool("stuck_tool"));
        lookup.start();
        await().until(() -> Files.exists(notes.resolve("child")));
        assertThat(session().call("sample_write", "{}").text()).isEqualTo("Done");
        ProcessHandle child = ProcessHandle.of(
                        Long.parseLong(Files.readString(notes.resolve("child")).strip()))
                .orElseThrow();
        stub.close();
        await().until(() -> child.info().command().isEmpty() && !lookup.isAlive());
    }
}
