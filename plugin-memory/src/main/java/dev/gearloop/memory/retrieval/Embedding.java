package dev.gearloop.memory.retrieval;

import java.io.IOException;
import java.util.Optional;

/** A query's vector, as one model made it. */
public final class Embedding {
    /** An embedding that may still be in the making, so that the search by words need not wait. */
    public interface Pending {
        Pending NONE = Optional::empty;

        /** Returns nothing if the search has to do without. */
        Optional<Embedding> get() throws IOException;

        /** May start some work on another thread, once {@link #get} need not wait. */
        default void whenReady(Runnable work) {}
    }

    private final String model;
    private final boolean englishOnly;
    private final float[] vector;

    public Embedding(String model, boolean englishOnly, float[] vector) {
        this.englishOnly = englishOnly;
        this.model = model;
        this.vector = vector.clone();
    }

    public String model() {
        return model;
    }

    public boolean isEnglishOnly() {
        return englishOnly;
    }

    public float[] vector() {
        return vector.clone();
    }
}
