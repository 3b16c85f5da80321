package dev.gearloop.host.internal;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.host.Approver;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostEvent;
import dev.gearloop.host.internal.settings.DefaultHostSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What {@link Host.Builder} collects. */
public final class HostOptions {
    public @Nullable Path home;
    public final List<Path> folders = new ArrayList<>();
    public final List<PluginFactory> factories = new ArrayList<>();
    public final Map<String, String> settings = new LinkedHashMap<>();
    public final Map<Class<?>, Object> services = new HashMap<>();
    public final List<String> sharedPackages = new ArrayList<>();
    public Class<? extends Record> settingsType = DefaultHostSettings.class;
    public Map<String, String> environment = System.getenv();
    public @Nullable Approver approver;
    public Clock clock = Clock.system(ZoneId.systemDefault());
    public Duration stepLimit = Duration.ofSeconds(5);
    public Duration turnEndLimit = Duration.ofSeconds(10);
    public Consumer<String> problems = line -> System.getLogger("dev.gearloop").log(System.Logger.Level.WARNING, line);
    public final List<Consumer<HostEvent>> listeners = new ArrayList<>();
    public @Nullable DataSource dataSource;
    public boolean manual;
}
