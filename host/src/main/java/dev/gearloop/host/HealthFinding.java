package dev.gearloop.host;

import dev.gearloop.api.HealthCheck;

/**
 * One thing that a plugin said of its own state. Not for implementing: it may gain methods.
 *
 * @since 0.2.0
 */
public interface HealthFinding {
    String pluginId();

    HealthCheck.Severity severity();

    String text();
}
