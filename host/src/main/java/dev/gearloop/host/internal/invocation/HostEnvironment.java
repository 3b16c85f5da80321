package dev.gearloop.host.internal.invocation;

import dev.gearloop.host.internal.settings.KnownSecrets;
import dev.gearloop.host.spi.SharedState;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * What all parts of one host share.
 *
 * @param services the harness's
 * @param providers the running plugins, in the order of their ids
 * @param toolChanges counts how often a plugin has said that its tools changed
 * @param panelChanges counts the same for panels, by plugin
 * @param shared empty unless the host has a database
 */
public record HostEnvironment(
        Path home,
        Clock clock,
        Map<Class<?>, Object> services,
        Supplier<List<? extends ServiceProvider>> providers,
        Consumer<String> problems,
        Supplier<Map<String, String>> childEnvironment,
        KnownSecrets secrets,
        Supplier<Provenances> provenances,
        AtomicLong toolChanges,
        Map<String, Long> panelChanges,
        Events events,
        Optional<SharedState> shared) {

    public RunLog log(String id) {
        UnaryOperator<String> mask = text -> secrets.mask(id, text);
        return new RunLog(id, home.resolve("logs").resolve(id + ".log"), mask, clock, problems);
    }
}
