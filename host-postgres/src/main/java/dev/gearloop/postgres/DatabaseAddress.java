package dev.gearloop.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.ds.PGSimpleDataSource;

/** Reads {@code host.database}: a JDBC URL, or the {@code postgres://} form that hosting services show. */
final class DatabaseAddress {
    // Checked here, because the driver would log an address that it cannot read.
    private static final Pattern ADDRESS = Pattern.compile("(?i)(?:jdbc:)?postgres(?:ql)?://"
            + "(?:(?<user>[^:/?@]*)(?::(?<password>[^/?]*))?@)?"
            + "(?<servers>(?:(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?,?)++)"
            + "(?<rest>/[^/?]*(?:\\?.*)?)");
    private static final Pattern BAD_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Map<String, String> DEFAULTS = Map.of(
            "ApplicationName", "gearloop",
            "loginTimeout", "10",
            "socketTimeout", "120",
            "tcpKeepAlive", "true",
            // The details of an error can quote a row.
            "logServerErrorDetail", "false");

    private DatabaseAddress() {}

    static PGSimpleDataSource parse(String address) throws IOException {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches() || BAD_ESCAPE.matcher(address).find()) {
            throw unusable();
        }
        StringBuilder url = new StringBuilder("jdbc:postgresql://" + parts.group("servers") + parts.group("rest"));
        DEFAULTS.forEach((name, value) -> {
            if (!address.contains(name + "=")) {
                url.append(url.indexOf("?") < 0 ? '?' : '&')
                        .append(name)
                        .append('=')
                        .append(value);
            }
        });
        PGSimpleDataSource source = new ConcealingDataSource();
        try {
            source.setUrl(url.toString());
        } catch (IllegalArgumentException quotesTheAddress) {
            throw unusable();
        }
        Optional.ofNullable(parts.group("user")).map(DatabaseAddress::decode).ifPresent(source::setUser);
        Optional.ofNullable(parts.group("password"))
                .map(DatabaseAddress::decode)
                .ifPresent(source::setPassword);
        return source;
    }

    // Before the host, a plus sign is no space.
    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    private static IOException unusable() {
        return new IOException("host.database is not the address of a PostgreSQL database. Write it as"
                + " jdbc:postgresql://HOST:PORT/NAME?user=USER&password=PASSWORD, with any % as %25");
    }
}
