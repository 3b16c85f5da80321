package dev.gearloop.host.internal;

import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.settings.SettingsResolver;
import dev.gearloop.host.spi.HostSetup;
import dev.gearloop.host.spi.SharedState;
import java.io.IOException;
import java.util.Optional;
import java.util.ServiceLoader;
import javax.sql.DataSource;

/** The database that a host's settings or its embedder name. It is chosen once, when the host starts. */
record DatabaseChoice(Optional<String> address, Optional<DataSource> dataSource) {
    static DatabaseChoice of(HostOptions options, SettingsResolver settings) {
        return new DatabaseChoice(
                settings.resolve(SettingsResolver.HOST, options.settingsType).database(),
                Optional.ofNullable(options.dataSource));
    }

    Optional<SharedState> open(HostSetup setup) {
        if (address.isPresent() && dataSource.isPresent()) {
            throw new HostException("Both host.database and a DataSource are given; leave one out");
        }
        if (address.isEmpty() && dataSource.isEmpty()) {
            return Optional.empty();
        }
        SharedState.Provider provider = ServiceLoader.load(
                        SharedState.Provider.class, SharedState.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new HostException("A database needs dev.gearloop:host-postgres on the class path"));
        try {
            return Optional.of(
                    address.isPresent() ? provider.open(address.get(), setup) : provider.open(dataSource.get(), setup));
        } catch (IOException e) {
            throw new HostException(String.valueOf(e.getMessage()), e);
        }
    }
}
