package dev.gearloop.host.internal.loading;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sees the platform, the shared packages and one jar. */
final class PluginClassLoader extends URLClassLoader {
    private static final List<String> ALWAYS_SHARED = List.of(
            "dev.gearloop.api",
            "tools.jackson.core",
            "tools.jackson.databind",
            "com.fasterxml.jackson.annotation",
            "org.jspecify.annotations");

    static {
        registerAsParallelCapable();
    }

    private final List<String> sharedPrefixes;

    PluginClassLoader(String name, URL jar, List<String> sharedPackages) {
        super(name, new URL[] {jar}, getPlatformClassLoader());
        sharedPrefixes = Stream.concat(ALWAYS_SHARED.stream(), sharedPackages.stream())
                .map(shared -> shared + ".")
                .toList();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        for (String prefix : sharedPrefixes) {
            if (name.startsWith(prefix)) {
                return Class.forName(name, /* initialize= */ false, PluginClassLoader.class.getClassLoader());
            }
        }
        return super.loadClass(name, resolve);
    }

    @Override
    public @Nullable URL findResource(String name) {
        URL found = super.findResource(name);
        return found == null ? null : uncached(found);
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        return Collections.enumeration(Collections.list(super.findResources(name)).stream()
                .map(PluginClassLoader::uncached)
                .toList());
    }

    // The JVM's cache of jar connections would keep the jar open after this loader closes.
    private static URL uncached(URL resource) {
        URLStreamHandler handler = new URLStreamHandler() {
            @Override
            protected URLConnection openConnection(URL url) throws IOException {
                URLConnection connection = new URL(url.toExternalForm()).openConnection();
                connection.setUseCaches(false);
                return connection;
            }
        };
        try {
            return new URL(resource.getProtocol(), resource.getHost(), resource.getPort(), resource.getFile(), handler);
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
