package dev.gearloop.memory.embed;

import dev.gearloop.api.EmbeddingService;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;

/** The embedding service at one moment, with what may be sent to it. */
record EmbeddingModel(EmbeddingService service, String name, boolean local) {
    /** The service gave no vectors, as opposed to a failure to store them. */
    static final class Failed extends IOException {
        private static final long serialVersionUID = 1;

        Failed(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    static Optional<EmbeddingModel> of(PluginContext context) {
        return context.service(EmbeddingService.class)
                .map(service -> new EmbeddingModel(service, service.model(), service.isLocal()));
    }

    boolean mayRead(Access access) {
        return local || (!access.off() && !access.workspace().local());
    }

    /** Selects what it may embed, before today's rules are asked. */
    EntryFilter entries() {
        EntryFilter remembered = EntryFilter.everything().except(EntryFilter.Flag.FORGOTTEN);
        return local ? remembered : remembered.except(EntryFilter.Flag.LOCAL);
    }

    List<float[]> encode(List<String> texts) throws IOException {
        requireUnchanged();
        try {
            // What somebody typed into a file is not redacted yet.
            List<float[]> vectors = service.embed(
                    local
                            ? texts
                            : texts.stream()
                                    .map(text -> Redaction.of(text).text())
                                    .toList());
            requireUnchanged();
            if (vectors.size() != texts.size()) {
                throw new IOException(name + " gave " + vectors.size() + " vectors for " + texts.size() + " texts");
            }
            return vectors;
        } catch (IOException e) {
            throw new Failed(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while embedding");
        }
    }

    // The service always leads to the present provider, which a change of settings replaces.
    private void requireUnchanged() throws IOException {
        if (!service.model().equals(name) || service.isLocal() != local) {
            throw new IOException("The embedding model was changed meanwhile");
        }
    }
}
