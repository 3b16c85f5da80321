package dev.gearloop.spring;

import dev.gearloop.host.Host;
import dev.gearloop.host.HostEvent;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Times the host's calls, hooks and loads, once a registry is bound. */
final class HostMetrics implements MeterBinder, HostCustomizer {
    private final List<MeterRegistry> registries = new CopyOnWriteArrayList<>();
    private final Supplier<Number> conversations;

    HostMetrics(Supplier<Number> conversations) {
        this.conversations = conversations;
    }

    @Override
    public void customize(Host.Builder host) {
        host.onEvent(this::record);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        registries.add(registry);
        Gauge.builder("gearloop.conversations", conversations)
                .description("Conversations that are open")
                .register(registry);
    }

    private void record(HostEvent event) {
        // A model can make up any number of names.
        String name = event.pluginId().isPresent() ? event.name() : "unknown";
        for (MeterRegistry registry : registries) {
            registry.timer(
                            "gearloop." + event.kind().name().toLowerCase(Locale.ROOT) + "s",
                            "name",
                            name,
                            "plugin",
                            event.pluginId().orElse("unknown"),
                            "outcome",
                            event.outcome())
                    .record(event.duration());
        }
    }
}
