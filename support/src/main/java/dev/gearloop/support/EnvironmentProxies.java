package dev.gearloop.support;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses a proxy by the variables that curl and git read, or else as Java does. This machine is always reached directly. */
public final class EnvironmentProxies extends ProxySelector {
    private final Map<String, String> environment;

    public EnvironmentProxies(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    @Override
    public List<java.net.Proxy> select(URI uri) {
        String host = requireNonNullElse(uri.getHost(), "").toLowerCase(Locale.ROOT);
        if (host.matches("localhost|127(\\.\\d+){3}|\\[::1]") || isExempt(host, uri.getPort())) {
            return List.of(java.net.Proxy.NO_PROXY);
        }
        Optional<String> proxy =
                variable(uri.getScheme().toLowerCase(Locale.ROOT) + "_proxy").or(() -> variable("all_proxy"));
        return proxy.map(address -> List.of(parse(address)))
                .orElseGet(() -> ProxySelector.getDefault().select(uri));
    }

    @Override
    public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {
        // The request itself fails with the cause, and there is no other proxy to try.
    }

    private boolean isExempt(String host, int port) {
        return Stream.of(
                        variable("no_proxy").orElse("").toLowerCase(Locale.ROOT).split("[,\\s]+"))
                .map(entry -> entry.replaceFirst("^\\*?\\.", "").replaceFirst(":" + port + "$", ""))
                .anyMatch(entry -> entry.equals("*") || host.equals(entry) || host.endsWith("." + entry));
    }

    private Optional<String> variable(String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .map(spelling -> environment.getOrDefault(spelling, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    private static java.net.Proxy parse(String address) {
        Matcher parts = Pattern.compile("(?i)(?:http://)?([\\w.-]+|\\[[0-9a-f:]+])(?::(\\d{1,5}))?/?")
                .matcher(address);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "The proxy in the environment must be written http://host:port; SOCKS and passwords are not supported");
        }
        int port = parts.group(2) == null ? 80 : Integer.parseInt(parts.group(2));
        return new java.net.Proxy(java.net.Proxy.Type.HTTP, InetSocketAddress.createUnresolved(parts.group(1), port));
    }
}
