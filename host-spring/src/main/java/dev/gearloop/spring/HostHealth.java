package dev.gearloop.spring;

import dev.gearloop.host.Host;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.spi.SharedState;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** Down while a plugin does not run, or the database does not answer. */
record HostHealth(Host host) implements HealthIndicator {
    @Override
    public Health health() {
        Health.Builder health = Health.up();
        Map<String, String> plugins = new TreeMap<>();
        for (PluginStatus plugin : host.plugins()) {
            plugins.merge(plugin.id(), plugin.error().orElse("running"), (one, other) -> one + "; " + other);
            plugin.error().ifPresent(error -> health.down());
        }
        host.service(SharedState.class).ifPresent(database -> {
            try {
                database.check();
                health.withDetail("database", "answers");
            } catch (IOException e) {
                health.down().withDetail("database", Failures.explain(e));
            }
        });
        return health.withDetail("plugins", plugins).build();
    }
}
