package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.ToolService;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.ServiceProvider;
import dev.gearloop.host.internal.loading.Candidate;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The services that one plugin instance provides, and its way to the others. Thread-safe. */
final class PluginServices {
    private static final Set<Class<?>> HOSTS_OWN = Set.of(ToolService.class, BackgroundWork.class);

    private final Candidate candidate;
    private final HostEnvironment environment;
    private final Map<Class<?>, Object> provided = new ConcurrentHashMap<>();

    PluginServices(Candidate candidate, HostEnvironment environment) {
        this.candidate = candidate;
        this.environment = environment;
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
        if (provider(type).isEmpty()) {
            return ofHarness(type);
        }
        InvocationHandler forwarder = (proxy, method, arguments) -> method.getDeclaringClass() == Object.class
                ? asObject(type, proxy, method, arguments)
                : forward(type, method, arguments);
        return Optional.of(type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, forwarder)));
    }

    /** Looks the provider up for each call, so that nobody holds on to one that was replaced. */
    private @Nullable Object forward(Class<?> type, Method method, Object @Nullable [] arguments) throws Throwable {
        for (Optional<? extends ServiceProvider> next = provider(type); next.isPresent(); next = provider(type)) {
            ServiceProvider provider = next.get();
            if (provider.retain()) {
                ClassLoader callers = Thread.currentThread().getContextClassLoader();
                Thread.currentThread().setContextClassLoader(provider.loader());
                try {
                    return call(provider.service(type).orElseThrow(), method, arguments);
                } finally {
                    Thread.currentThread().setContextClassLoader(callers);
                    provider.release();
                }
            }
        }
        return call(
                ofHarness(type)
                        .orElseThrow(() -> new ToolException(
                                "unavailable", "The plugin that provided " + type.getSimpleName() + " is gone")),
                method,
                arguments);
    }

    private Optional<? extends ServiceProvider> provider(Class<?> type) {
        String after = provided.containsKey(type) ? candidate.id() : "";
        return environment.providers().get().stream()
                .filter(plugin ->
                        plugin.id().compareTo(after) > 0 && plugin.service(type).isPresent())
                .findFirst();
    }

    private <S> Optional<S> ofHarness(Class<S> type) {
        return Optional.ofNullable(environment.services().get(type)).map(type::cast);
    }

    private static @Nullable Object call(Object service, Method method, Object @Nullable [] arguments)
            throws Throwable {
        try {
            return method.invoke(service, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private static Object asObject(Class<?> type, Object proxy, Method method, Object[] arguments) {
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            default -> "A plugin's " + type.getSimpleName();
        };
    }
}
