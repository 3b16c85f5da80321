package dev.gearloop.host.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsResolverTest extends SettingsFixture {

    @Test
    void fileIsReadAsPeopleWriteIt() throws IOException {
        start(configured("\uFEFF{ // mine\r\n \"Sample\": {\"max_count\": \"7\", \"folder\": \"~/notes\",},}"));
        start(configured("{\"sample\": {\"folder\": \"\"}}"));
        assertThat(created)
                .containsExactly(
                        new Options(7, Path.of(System.getProperty("user.home"), "notes"), null),
                        new Options(1, null, null));
    }

    @Test
    void flagOutranksEnvironmentWhichOutranksTheFile() throws IOException {
        String file = "{\"sample\": {\"maxCount\": 2}}";
        start(configured(file));
        start(configured(file).environment(Map.of("GEARLOOP_SAMPLE_MAX_COUNT", "3")));
        start(configured(file)
                .environment(Map.of("GEARLOOP_SAMPLE_MAX_COUNT", "3"))
                .setting("sample.maxCount", "4"));
        assertThat(created).extracting(Options::maxCount).containsExactly(2, 3, 4);
    }

    @Test
    void misspeltKeyIsNamedWithTheRightOne() throws IOException {
        assertThat(start(configured("{\"sample\": {\"maxCuont\": 2}}"))
                        .plugins()
                        .get(0)
                        .error()
                        .orElseThrow())
                .contains("'maxCuont'", "did you mean 'maxCount'");
    }

    @Test
    void secretComesFromTheEnvironmentAndIsMasked() throws IOException {
        Host host = start(configured("{\"sample\": {\"apiKey\": \"${env:MY_KEY}\"}}")
                .environment(Map.of("MY_KEY", "opensesame")));
        assertThat(call(host, "leak")).contains("refused ***");
        assertThat(home.resolve("logs/sample.log"))
                .content()
                .contains("refused")
                .doesNotContain("opensesame");
    }

    @Test
    void onlyAValidChangeRecreatesThePlugin() throws IOException {
        Host host = start(configured("{}"));
        for (String file : List.of(
                "{\"host\": {\"maxSteps\": 3}}",
                "{\"sample\": {\"maxCount\": \"many\"}}",
                "{broken",
                "{\"sample\": {\"maxCount\": 5}}")) {
            Files.writeString(home.resolve("config.json"), file);
            host.reload();
            assertThat(host.plugins().get(0).isActive()).isTrue();
        }
        assertThat(created).extracting(Options::maxCount).containsExactly(1, 5);
        assertThat(problems).hasSize(2);
    }

    @Test
    void brokenFileIsRefusedWithItsLine() {
        assertThatThrownBy(() -> configured("{\n\"a\": }").build())
                .isInstanceOf(HostException.class)
                .hasMessageContaining("line 2");
    }

    @Test
    void newerFileIsRefused() {
        assertThatThrownBy(() -> configured("{\"version\": 2}").build()).hasMessageContaining("newer Gearloop");
    }
}
