package dev.gearloop.api;

import java.io.IOException;
import java.util.List;

/**
 * Turns texts into vectors that are close when the texts mean much the same. Thread-safe.
 *
 * @since 0.2.0
 */
public interface EmbeddingService {
    /** Returns the model's name, without loading it. Vectors can be compared only if it was the same for both. */
    String model();

    /**
     * Returns whether texts stay on this machine. If they do not, pass only what is {@link Retention#SYNCED}, with its
     * secrets redacted.
     */
    boolean isLocal();

    /** Returns whether the model knows English alone. It then takes any two texts in another language for similar. */
    default boolean isEnglishOnly() {
        return false;
    }

    /**
     * Returns a vector for each text, in order. All have one number of dimensions; compare them by their cosine. Of a
     * long text, only the beginning may count. The first call can be slow, because it loads the model.
     *
     * @throws IOException if the model cannot be loaded or reached; the message says why
     */
    List<float[]> embed(List<String> texts) throws IOException, InterruptedException;
}
