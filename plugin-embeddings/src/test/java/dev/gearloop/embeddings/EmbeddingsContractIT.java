package dev.gearloop.embeddings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.EmbeddingService;
import dev.gearloop.stub.PluginContract;
import dev.gearloop.stub.StubHarness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The contract leaves the model unloaded: ONNX Runtime's shutdown hook keeps a class loader that has used it. */
class EmbeddingsContractIT extends PluginContract {
    private static final Path JAR = Path.of("target/plugin-embeddings.jar");

    @Override
    protected StubHarness stub() {
        return StubHarness.ofJar(JAR);
    }

    @Test
    void modelRunsAgainInANewClassLoader() throws Exception {
        try (StubHarness stub = stub()) {
            float[] before = embed(stub);
            stub.restart();

            assertThat(embed(stub)).containsExactly(before);
        }
    }

    @Test
    void jarIsUnderEightyMegabytes() throws IOException {
        assertThat(Files.size(JAR)).isLessThan(80_000_000);
    }

    private static float[] embed(StubHarness stub) throws Exception {
        return stub.host()
                .service(EmbeddingService.class)
                .orElseThrow()
                .embed(List.of("Tea at four"))
                .get(0);
    }
}
