package dev.gearloop.api;

import java.io.IOException;

/** A held {@link PluginContext#lock}. */
public interface PathLock extends AutoCloseable {
    @Override
    void close() throws IOException;
}
