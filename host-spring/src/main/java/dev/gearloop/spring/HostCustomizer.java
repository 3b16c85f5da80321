package dev.gearloop.spring;

import dev.gearloop.host.Host;

/**
 * A bean that adjusts the host before it starts, as by offering a service to plugins. It outranks the properties.
 *
 * @since 0.2.0
 */
@FunctionalInterface
public interface HostCustomizer {
    void customize(Host.Builder host);
}
