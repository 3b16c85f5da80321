package dev.gearloop.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.api.ModelService;
import dev.gearloop.stub.StubHarness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bounds, on a script in the agent's place. e2e/agents runs the real programs. */
class AgentModelTest {
    @TempDir
    Path folder;

    private StubHarness stub;

    private ModelService modelsWith(String script) throws IOException {
        Path program = Files.writeString(folder.resolve("agent"), "#!/bin/sh\n" + script);
        assertThat(program.toFile().setExecutable(true)).isTrue();
        stub = StubHarness.builder()
                .plugin(new AgentPluginFactory())
                .setting("agent.use", "claude-code")
                .setting("agent.program", program.toString())
                .setting("agent.maxCallsPerDay", "1")
                .host(host -> host.environment(Map.of("CLAUDECODE", "1")))
                .build();
        return stub.service(ModelService.class);
    }

    @AfterEach
    void close() {
        stub.close();
    }

    @Test
    void isOffUntilTheUserAsks() {
        stub = StubHarness.of(new AgentPluginFactory());
        assertThat(stub.service(ModelService.class).routes()).containsExactly("scripted");
    }

    @Test
    void inputArrivesOutsideAnySessionAndWithOurHooksOff() throws Exception {
        assertThat(modelsWith("echo $GEARLOOP_HOOKS $CLAUDECODE $(cat)").complete("claude-code", "Be brief.", "Grüezi"))
                .isEqualTo("off Grüezi");
    }

    @Test
    void routeIsLastAndGoesWhenTheDaysCallsAreUsed() throws Exception {
        ModelService models = modelsWith("cat");
        assertThat(models.routes()).containsExactly("scripted", "claude-code");
        models.complete("claude-code", "", "Hello");
        assertThat(models.routes()).containsExactly("scripted");
        assertThatThrownBy(() -> models.complete("claude-code", "", "Hello")).hasMessageContaining("1 of 1");
        stub.advance(Duration.ofDays(1));
        assertThat(models.routes()).contains("claude-code");
    }

    @Test
    void failureIsShownInTheUsage() throws Exception {
        ModelService models = modelsWith("echo Not logged in; exit 1");
        assertThatThrownBy(() -> models.complete("claude-code", "", "Hello")).isInstanceOf(IOException.class);
        assertThat(models.usage()).singleElement().asString().contains("status 1: Not logged in");
    }
}
