package dev.gearloop.memory.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteAliasesTest extends MemoryFixture {
    private static final String REAL = "https://example.com/employer/app.git";

    @BeforeEach
    void useATemporaryHome() {
        environment.putAll(Map.of(
                "HOME",
                folder.toString(),
                "XDG_CONFIG_HOME",
                folder.resolve(".config").toString()));
        stub.restart();
    }

    static Stream<Arguments> aliases() {
        String insteadOf = "[url \"git@example.com:employer/\"]\ninsteadOf = work:\n";
        return Stream.of(
                Arguments.of(
                        "git@job:employer/app.git",
                        Map.of(
                                ".ssh/config",
                                "Match host other\nHostName other.example\nMatch host lab,job\nHostName example.com\n")),
                Arguments.of("work:app.git", Map.of(".gitconfig", insteadOf)),
                Arguments.of(
                        "work:app.git",
                        Map.of(
                                ".config/git/config",
                                "[includeIf \"gitdir:~/\"]\npath = ~/work.inc\n",
                                "work.inc",
                                insteadOf)),
                Arguments.of(
                        "git@example-work:employer/app.git",
                        Map.of(
                                ".ssh/config",
                                "Host other\nHostName other.example\nHost example-work\n  HostName example.com\n")),
                Arguments.of(
                        "ssh://git@example.com-work/employer/app",
                        Map.of(
                                ".ssh/config",
                                "Include conf.d/*\n",
                                ".ssh/conf.d/work",
                                "host *-work\nhostname=example.com\n")),
                Arguments.of(
                        "work:app.git",
                        Map.of(
                                ".gitconfig",
                                insteadOf.replace("example.com", "office"),
                                ".ssh/config",
                                "Host office\nHostName example.com\n")));
    }

    private void writeAll(Map<String, String> files) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            write(file.getKey(), file.getValue());
        }
    }

    @ParameterizedTest
    @MethodSource("aliases")
    void ruleForTheRealAddressCoversAnAlias(String remote, Map<String, String> files) throws Exception {
        writeAll(files);
        stub.restartWith("memory.workspaceRules", "[{\"remote\":\"example.com/employer/*\",\"mode\":\"off\"}]");
        assertThat(in(repository("clone", remote))
                        .call("memory_remember", Map.of("text", "Zeppelin"))
                        .text())
                .contains("memory_off");
    }

    @ParameterizedTest
    @MethodSource("aliases")
    void aliasAndRealAddressAreOneWorkspace(String remote, Map<String, String> files) throws Exception {
        writeAll(files);
        remember(in(repository("real", REAL)), "Built with Maven");
        assertThat(search(in(repository("clone", remote)), "maven")).hasSize(1);
    }

    @Test
    void hostThatIsReachedAtAnotherAddressKeepsItsWorkspace() throws Exception {
        write(".ssh/config", "Host example.com\nHostName ssh.example.com\n");
        remember(in(repository("real", REAL)), "Built with Maven");
        assertThat(search(in(repository("clone", "git@example.com:employer/app.git")), "maven"))
                .hasSize(1);
    }

    @Test
    void memoryThatWasKeptUnderTheAliasIsStillFound() throws Exception {
        StubSession clone = in(repository("clone", "git@office:employer/app.git"));
        remember(clone, "Built with Maven");
        write(".ssh/config", "Host office\nHostName example.com\n");
        assertThat(search(clone, "maven")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[pull]\n\trebase",
                "[url \"a\"]\ninsteadOf =\n",
                "[includeIf \"gitdir:~/other/\"]\npath = broken.inc\n"
            })
    void oddGitConfigurationDoesNotStopMemory(String configuration) throws Exception {
        writeAll(Map.of(".gitconfig", configuration, "broken.inc", "[broken"));
        StubSession clone = in(repository("real", REAL));
        remember(clone, "Built with Maven");
        assertThat(search(clone, "maven")).hasSize(1);
    }
}
