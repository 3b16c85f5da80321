package dev.gearloop.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gearloop.stub.PluginContract;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagedWorkspaceIT extends PluginContract {
    private static final Path JAR = Path.of("target/plugin-workspace.jar");

    @TempDir
    Path folder;

    @Override
    protected StubHarness stub() {
        return StubHarness.builder()
                .jar(JAR)
                .setting("workspace.folder", folder.resolve("shared ü").toString())
                .build();
    }

    @Override
    protected void exercise(StubHarness stub) {
        stub.main().value("workspace_remember", Map.of("key", "step", "value", "one"));
    }

    @Test
    void textsAreAgentctls() {
        try (StubHarness stub = stub()) {
            StubSession main = stub.main();
            assertThat(main.call("workspace_recall", "{}").text()).isEqualTo("(workspace memory is empty)");
            assertThat(main.call("workspace_remember", Map.of("key", "a", "value", "old"))
                            .text())
                    .isEqualTo("remembered \"a\"");
            assertThat(main.call("workspace_recall", Map.of("key", "A")).text())
                    .isEqualTo("(no value remembered for \"A\")");
            assertThat(main.call("workspace_list_outputs", "{}").text()).isEqualTo("(no outputs in the workspace yet)");
            assertThat(main.call("workspace_note_append", Map.of("note", "Hello"))
                            .text())
                    .isEqualTo("noted");
        }
    }

    @Test
    void listingHoldsEachKeysLatestValueAsText() {
        try (StubHarness stub = stub()) {
            stub.main().value("workspace_remember", Map.of("key", "a", "value", "old"));
            Map.of("a", "", "B", "x'); --", " é", "1")
                    .forEach((key, value) ->
                            stub.main().value("workspace_remember", Map.of("key", key, "value", value)));
            assertThat(stub.main().call("workspace_recall", "{}").text()).isEqualTo(" é = 1\nB = x'); --\na = ");
        }
    }

    @Test
    void missingKeyDiffersFromAnEmptyValue() {
        try (StubHarness stub = stub()) {
            stub.main().value("workspace_remember", Map.of("key", "a", "value", ""));
            assertThat(stub.main().value("workspace_recall", Map.of("key", "a")).toString())
                    .isEqualTo("{\"found\":true,\"value\":\"\"}");
            assertThat(stub.main().value("workspace_recall", Map.of("key", "A")).toString())
                    .isEqualTo("{\"found\":false}");
        }
    }

    @Test
    void emptyKeyIsRefused() {
        try (StubHarness stub = stub()) {
            assertThat(stub.main()
                            .call("workspace_remember", Map.of("key", "", "value", ""))
                            .text())
                    .contains("invalid_input");
        }
    }

    @Test
    void noteIsDated() {
        try (StubHarness stub = stub()) {
            stub.main().value("workspace_note_append", Map.of("note", "Hello"));
            assertThat(folder.resolve("shared ü/notes.md")).hasContent("[2027-01-04T09:00:00Z] Hello\n");
        }
    }

    @Test
    void outputsLeaveOutLinksAndThePluginsOwnFiles() throws IOException {
        try (StubHarness stub = stub()) {
            Path shared = folder.resolve("shared ü");
            exercise(stub);
            stub.main().value("workspace_note_append", Map.of("note", "Hello"));
            Files.createSymbolicLink(shared.resolve("link"), Files.createDirectory(shared.resolve("out")));
            Files.writeString(shared.resolve(".agentctl-output-1"), "");
            Files.writeString(shared.resolve(".env"), "");
            assertThat(stub.main().call("workspace_list_outputs", "{}").text())
                    .isEqualTo(".env (0 bytes)\nnotes.md (29 bytes)\nout/");
        }
    }

    @Test
    void filesArePrivate() throws IOException {
        try (StubHarness stub = stub()) {
            exercise(stub);
            stub.main().value("workspace_note_append", Map.of("note", "Hello"));
            for (String name : List.of("", "notes.md", ".agentctl-workspace.db")) {
                Path file = folder.resolve("shared ü").resolve(name);
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .endsWith("------");
            }
        }
    }

    @Test
    void folderThatSqliteWouldReadAsAUriIsRefused() {
        try (StubHarness stub = stub()) {
            assertThatThrownBy(() -> stub.restartWith("workspace.folder", "file:/shared"))
                    .hasMessageContaining("plain path");
        }
    }

    @Test
    void defaultFolderIsPerProjectAndOutsideIt() throws IOException {
        try (StubHarness stub = StubHarness.ofJar(JAR)) {
            stub.session("one", Files.createDirectory(folder.resolve("one")))
                    .value("workspace_remember", Map.of("key", "a", "value", "1"));
            assertThat(stub.session("again", folder.resolve("one"))
                            .value("workspace_recall", "{}")
                            .path("found")
                            .asBoolean())
                    .isTrue();
            assertThat(stub.session("two", folder.resolve("two"))
                            .value("workspace_recall", "{}")
                            .path("found")
                            .asBoolean())
                    .isFalse();
            assertThat(folder.resolve("one")).isEmptyDirectory();
        }
    }

    @Test
    void anotherSqliteClientSharesTheDatabase() throws Exception {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(bin -> Files.isExecutable(Path.of(bin, "sqlite3"))),
                "needs the sqlite3 program");
        Files.createDirectory(folder.resolve("shared ü"));
        sqlite(
                "PRAGMA journal_mode=WAL; CREATE TABLE kv (key TEXT PRIMARY KEY, value TEXT NOT NULL, updated_at_unix_ns INTEGER NOT NULL); INSERT INTO kv VALUES ('theirs', 'yes', 1)");
        try (StubHarness stub = stub()) {
            assertThat(stub.main()
                            .call("workspace_recall", Map.of("key", "theirs"))
                            .text())
                    .isEqualTo("yes");
            exercise(stub);
        }
        assertThat(sqlite("SELECT * FROM kv WHERE key = 'step'")).isEqualTo("step|one|1799053200000000000\n");
    }

    @Test
    void survivesTwentyReloads() {
        try (StubHarness stub = stub()) {
            for (int round = 0; round < 20; round++) {
                stub.main().value("workspace_remember", Map.of("key", "round" + round, "value", ""));
                stub.restart();
            }
            assertThat(stub.main().value("workspace_recall", "{}").path("entries"))
                    .hasSize(20);
        }
    }

    private String sqlite(String script) throws IOException {
        return new String(
                new ProcessBuilder(
                                "sqlite3",
                                folder.resolve("shared ü/.agentctl-workspace.db")
                                        .toString(),
                                script)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }

    @Test
    void erasureRemovesOneCustomersFolder() {
        try (StubHarness stub = stub()) {
            StubSession leaving = stub.confined("one", "customer-1");
            StubSession staying = stub.confined("two", "customer-2");
            leaving.value("workspace_remember", Map.of("key", "order", "value", "late"));
            staying.value("workspace_remember", Map.of("key", "order", "value", "early"));

            stub.host().erase("customer-1");

            assertThat(leaving.call("workspace_recall", "{}").text()).isEqualTo("(workspace memory is empty)");
            assertThat(staying.call("workspace_recall", "{}").text()).contains("early");
        }
    }
}
