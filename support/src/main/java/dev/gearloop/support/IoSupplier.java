package dev.gearloop.support;

import java.io.IOException;

/** Work that returns a value and may fail on a file. */
@FunctionalInterface
public interface IoSupplier<T> {
    T get() throws IOException;
}
