package dev.gearloop.mcp;

import dev.gearloop.stub.PluginContract;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.support.Json;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

class McpContractIT extends PluginContract {
    @TempDir
    Path notes;

    @Override
    protected StubHarness stub() {
        return StubHarness.builder()
                .jar(Path.of("target/plugin-mcp.jar"))
                .setting("mcp.servers", Json.MAPPER.writeValueAsString(Map.of("sample", SampleServer.settings(notes))))
                .build();
    }

    @Override
    protected void exercise(StubHarness stub) {
        stub.main().value("sample_write", "{}");
    }
}
