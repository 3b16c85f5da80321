package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.ToolException;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.ServiceProvider;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a service among the plugins and then in the harness. Thread-safe. */
public final class ServiceLookup {
    private final HostEnvironment environment;
    private final Function<Class<?>, String> after;

    /** {@code after} gives the id up to which plugins are passed over for a type. */
    public ServiceLookup(HostEnvironment environment, Function<Class<?>, String> after) {
        this.environment = environment;
        this.after = after;
    }

    public <S> Optional<S> find(Class<S> type) {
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
        String passedOver = after.apply(type);
        return environment.providers().get().stream()
                .filter(plugin -> plugin.id().compareTo(passedOver) > 0
                        && plugin.service(type).isPresent())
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
