package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.Source;
import java.io.IOException;

/**
 * A format of histories or memories. To add one, implement this or {@link RecordFormat}, name it in {@link Format}, and
 * list it in {@link Formats}. A format only reads: redaction, privacy and repeats are taken care of behind the sink.
 */
public interface SourceFormat {
    /** Returns whether a file looks like this format. */
    boolean recognises(Source source) throws IOException;

    /**
     * Hands over what a person or the assistant said, in order, without holding more than one conversation.
     *
     * @throws IllegalArgumentException with the cause, if the whole file is unusable
     */
    void read(Source source, ItemSink sink) throws IOException;
}
