package dev.gearloop.benchmarks;

import dev.gearloop.api.EmbeddingService;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import java.util.List;
import java.util.SplittableRandom;

/** Random vectors under the bundled model's name, which would take hours for a million. Queries use the real one. */
final class MadeUpVectors implements PluginFactory, EmbeddingService {
    private static final int DIMENSIONS = 384;

    @Override
    public String id() {
        return "made-up";
    }

    @Override
    public Plugin create(PluginContext context) {
        context.provide(EmbeddingService.class, this);
        return new Plugin() {};
    }

    @Override
    public String model() {
        return "all-MiniLM-L6-v2";
    }

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return texts.stream().map(MadeUpVectors::vector).toList();
    }

    private static float[] vector(String text) {
        SplittableRandom random = new SplittableRandom(text.hashCode());
        float[] vector = new float[DIMENSIONS];
        for (int index = 0; index < DIMENSIONS; index++) {
            vector[index] = random.nextFloat() - 0.5f;
        }
        return vector;
    }
}
