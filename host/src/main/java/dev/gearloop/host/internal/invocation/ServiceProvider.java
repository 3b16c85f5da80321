package dev.gearloop.host.internal.invocation;

import java.util.Optional;

/** A running plugin, as those who use its services see it. */
public interface ServiceProvider {
    String id();

    Optional<Object> service(Class<?> type);

    ClassLoader loader();

    /** Keeps the instance open until {@link #release}. Returns false if it is too late. */
    boolean retain();

    void release();
}
