package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.ToolService;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.loading.Candidate;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The services that one plugin instance provides, and its way to the others. Thread-safe. */
final class PluginServices {
    private static final Set<Class<?>> HOSTS_OWN = Set.of(ToolService.class, BackgroundWork.class);

    private final Candidate candidate;
    private final ServiceLookup lookup;
    private final Map<Class<?>, Object> provided = new ConcurrentHashMap<>();

    PluginServices(Candidate candidate, HostEnvironment environment) {
        this.candidate = candidate;
        lookup = new ServiceLookup(environment, type -> provided.containsKey(type) ? candidate.id() : "");
    }

    <S> void provide(Class<S> type, S service) {
        boolean onlyInItsJar = candidate.jar().isPresent() && candidate.loader().equals(type.getClassLoader());
        if (!type.isInterface() || !Modifier.isPublic(type.getModifiers()) || onlyInItsJar) {
            throw new IllegalArgumentException("No other plugin can use " + type.getName()
                    + ": provide a public interface of the API, or of a package that the harness shares");
        }
        if (HOSTS_OWN.contains(type)) {
            throw new IllegalArgumentException("Only the host can provide " + type.getSimpleName());
        }
        provided.put(type, type.cast(service));
    }

    Optional<Object> provided(Class<?> type) {
        return Optional.ofNullable(provided.get(type));
    }

    <S> Optional<S> find(Class<S> type) {
        return lookup.find(type);
    }
}
