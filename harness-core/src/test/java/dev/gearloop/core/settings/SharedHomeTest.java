package dev.gearloop.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedHomeTest {
    @Test
    void embeddersHostAcceptsEverySettingOfTheProgram(@TempDir Path home) throws IOException {
        String settings = """
                {"host": {"provider": "ollama", "model": "a", "baseUrl": "http://localhost", "apiKey": "k", "extraBody": {"seed": 1},
                  "models": [{"provider": "ollama", "model": "b", "extraBody": {}}], "maxSteps": 3, "maxHistoryChars": 2000,
                  "memoryRoot": "notes", "database": "", "residentIdleSeconds": 5, "taskRunner": "codex",
                  "taskRunnerProgram": "codex", "taskTimeLimitSeconds": 60}}""";
        Files.writeString(home.resolve("config.json"), settings);

        Host.builder().home(home).environment(Map.of()).manual().build().close();

        assertThat(HarnessSettings.class.getRecordComponents())
                .allMatch(setting -> settings.contains('"' + setting.getName() + '"'));
    }
}
