package dev.gearloop.distribution.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.Gearloop;
import dev.gearloop.distribution.ProgramFixture;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Every released command and flag is still there, and answers with the same status and JSON fields. */
class CommandsGuard extends ProgramFixture {
    @Test
    void commandsAndTheirFlagsAreKept() throws Exception {
        Gearloop released = gearloop.installedIn(Release.INSTALLATION);
        List<String> commands = commands(released);

        assertThat(commands).contains("chat");
        assertThat(commands(gearloop)).containsAll(commands);
        assertThat(flags(gearloop, "--help")).containsAll(flags(released, "--help"));
        for (String command : commands) {
            assertThat(flags(gearloop, command, "--help"))
                    .as("flags of %s", command)
                    .containsAll(flags(released, command, "--help"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "connect claude-code",
                "connect codex",
                "connect dsh",
                "connect opencode",
                "connect systemd",
                "connect launchd",
                "connect nothing",
                "call nothing",
                "tick",
                "doctor"
            })
    void exitStatusIsKept(String line) throws Exception {
        Gearloop.Run released = gearloop.installedIn(Release.INSTALLATION).run(line.split(" "));

        assertThat(gearloop.run(line.split(" ")).status()).isEqualTo(released.status());
    }

    @ParameterizedTest
    @ValueSource(strings = {"tools --json", "plugins --json", "call workspace_recall --json", "call nothing --json"})
    void jsonFieldsAreKept(String line) throws Exception {
        JsonNode released =
                gearloop.installedIn(Release.INSTALLATION).run(line.split(" ")).json();

        assertThat(released.isObject()).isTrue();
        assertThat(JsonFields.shape(gearloop.run(line.split(" ")).json())).containsAll(JsonFields.shape(released));
    }

    private static List<String> commands(Gearloop program) throws Exception {
        return matches("(?m)^  ([a-z][a-z-]*)  ", program.run("--help").out());
    }

    private static List<String> flags(Gearloop program, String... arguments) throws Exception {
        String usage = program.run(arguments).out();
        return matches("\\[(--?[a-z][a-z-]*=?)", usage);
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
