package dev.gearloop.connect.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.host.Host;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HarnessNamesTest {
    @ParameterizedTest
    @CsvSource({
        "claude-code,claude-code",
        "codex-mcp-client,codex",
        "gemini-cli-mcp-client,gemini",
        "Visual Studio Code,visual-studio-code",
        "'',none",
        "部署,none"
    })
    void pluginsGetOneNameForAProgram(String given, String expected, @TempDir Path home) {
        PluginFactory factory = new PluginFactory() {
            @Override
            public String id() {
                return "probe";
            }

            @Override
            public Plugin create(PluginContext context) {
                return new Plugin() {
                    @Override
                    public StepResult onStep(Step step) {
                        return StepResult.of("name", step.session().harness().orElse("none"));
                    }
                };
            }
        };
        try (Host host = Host.builder().home(home).manual().plugin(factory).build()) {
            assertThat(HarnessNames.named(host.session("one"), given)
                            .open()
                            .step("Hello")
                            .text())
                    .isEqualTo(expected);
        }
    }
}
