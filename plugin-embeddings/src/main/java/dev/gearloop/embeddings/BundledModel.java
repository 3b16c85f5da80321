package dev.gearloop.embeddings;

import static java.util.Objects.requireNonNullElse;

import ai.onnxruntime.OrtException;
import dev.gearloop.api.EmbeddingService;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** The model in this jar, which is loaded on first use. */
final class BundledModel implements EmbeddingService, AutoCloseable {
    // Calls share the lock, so that a query never waits behind idle work. Closing takes it alone.
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();
    private @Nullable OnnxEncoder encoder;
    private @Nullable String obstacle;

    @Override
    public String model() {
        return "all-MiniLM-L6-v2";
    }

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public boolean isEnglishOnly() {
        return true;
    }

    @Override
    public List<float[]> embed(List<String> texts) throws IOException, InterruptedException {
        List<float[]> vectors = new ArrayList<>();
        for (String text : texts) {
            inUse.readLock().lockInterruptibly();
            try {
                vectors.add(encoder().encode(text));
            } catch (OrtException e) {
                throw new IOException("The bundled embedding model failed: " + e.getMessage(), e);
            } finally {
                inUse.readLock().unlock();
            }
        }
        return vectors;
    }

    @Override
    public void close() {
        inUse.writeLock().lock();
        try {
            unload();
        } finally {
            inUse.writeLock().unlock();
        }
    }

    private synchronized OnnxEncoder encoder() throws IOException {
        if (encoder == null && obstacle == null) {
            try {
                encoder = OnnxEncoder.load();
            } catch (OrtException | LinkageError e) {
                // The JVM never tries a failed class again, so the first cause is kept.
                obstacle = "The bundled embedding model cannot run here ("
                        + requireNonNullElse(e.getCause(), e).getMessage()
                        + "). Set embeddings.baseUrl to use an endpoint, or embeddings.enabled to false";
            }
        }
        if (encoder == null) {
            throw new IOException(obstacle);
        }
        return encoder;
    }

    private synchronized void unload() {
        obstacle = "The embeddings plugin is closed";
        OnnxEncoder loaded = encoder;
        encoder = null;
        if (loaded != null) {
            loaded.close();
        }
    }
}
