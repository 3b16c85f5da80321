package dev.gearloop.spring;

import dev.gearloop.host.HomeFolder;
import dev.gearloop.host.Host;
import dev.gearloop.support.Json;
import dev.gearloop.support.UserPaths;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The properties under {@code gearloop}.
 *
 * @param pluginFolders by default {@code plugins} in the home
 * @param settings Gearloop's settings, by plugin id
 * @param confine whether every request must name a customer
 * @param useDataSource whether replicas share the application's own database
 * @param shareModel whether plugins may ask the application's chat model
 */
@ConfigurationProperties("gearloop")
record GearloopProperties(
        @Nullable String home,
        @DefaultValue List<String> pluginFolders,
        @DefaultValue Map<String, Map<String, Object>> settings,
        @DefaultValue("true") boolean confine,
        @DefaultValue("30m") Duration idleTime,
        @DefaultValue("false") boolean useDataSource,
        @DefaultValue("true") boolean shareModel) {
    Host.Builder toHost() {
        Path folder =
                home != null ? path(home) : HomeFolder.from(System.getenv()).path();
        Host.Builder host = Host.builder().home(folder);
        pluginFolders.forEach(name -> host.pluginsFolder(path(name)));
        if (pluginFolders.isEmpty()) {
            host.pluginsFolder(folder.resolve("plugins"));
        }
        settings.forEach((id, values) -> values.forEach((key, value) -> host.setting(
                id + "." + key,
                value instanceof Map ? Json.MAPPER.writeValueAsString(withLists(value)) : value.toString())));
        return host;
    }

    private static Path path(String typed) {
        return UserPaths.resolve(Path.of(""), typed);
    }

    /** Spring binds a list as a map whose keys are its indexes. */
    private static Object withLists(Object value) {
        if (!(value instanceof Map<?, ?> map)) {
            return value;
        }
        Map<String, Object> entries = new LinkedHashMap<>();
        map.forEach((key, element) -> entries.put(key.toString(), withLists(element)));
        List<String> indexes =
                IntStream.range(0, entries.size()).mapToObj(String::valueOf).toList();
        return entries.keySet().containsAll(indexes)
                ? indexes.stream().map(entries::get).toList()
                : entries;
    }
}
