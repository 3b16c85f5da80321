package dev.gearloop.memory.embed;

import dev.gearloop.api.EmbeddingService;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;

/** A model that records what it is sent. Texts are close if they begin with the same three letters. */
final class ScriptedEmbeddings implements PluginFactory, EmbeddingService {
    static final String REFUSED = "unacceptable";

    final List<String> sent = new CopyOnWriteArrayList<>();
    volatile String name = "first";
    volatile boolean local = true;
    volatile boolean failing;
    volatile int dimensions = 256;

    @Override
    public String id() {
        return "scripted";
    }

    @Override
    public Plugin create(PluginContext context) {
        context.provide(EmbeddingService.class, this);
        return new Plugin() {};
    }

    @Override
    public String model() {
        return name;
    }

    @Override
    public boolean isLocal() {
        return local;
    }

    @Override
    public List<float[]> embed(List<String> texts) throws IOException {
        if (failing) {
            throw new IOException("The native library does not load");
        }
        if (texts.stream().anyMatch(text -> text.contains(REFUSED))) {
            throw new IOException("The text is too long");
        }
        sent.addAll(texts);
        return texts.stream().map(this::vector).toList();
    }

    private float[] vector(String text) {
        Random random = new Random(text.substring(0, 3).hashCode());
        float[] vector = new float[dimensions];
        for (int index = 0; index < vector.length; index++) {
            vector[index] = (float) random.nextGaussian();
        }
        return vector;
    }
}
