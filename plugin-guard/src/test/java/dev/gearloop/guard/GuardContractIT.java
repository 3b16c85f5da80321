package dev.gearloop.guard;

import dev.gearloop.stub.PluginContract;
import dev.gearloop.stub.StubHarness;
import java.nio.file.Path;
import java.util.Map;

class GuardContractIT extends PluginContract {
    @Override
    protected StubHarness stub() {
        return StubHarness.builder()
                .jar(Path.of("target/plugin-guard.jar"))
                .setting("guard.rules", "[{\"tool\":\"Bash\",\"arguments\":\"rm\"}]")
                .build();
    }

    @Override
    protected void exercise(StubHarness stub) {
        stub.main().beforeOwnTool("Bash", Map.of("command", "rm"));
    }
}
