package example.hello;

import dev.gearloop.stub.PluginContract;
import dev.gearloop.stub.StubHarness;
import java.nio.file.Path;

class HelloContractIT extends PluginContract {
    @Override
    protected StubHarness stub() {
        return StubHarness.ofJar(Path.of("target/hello-plugin.jar"));
    }
}
