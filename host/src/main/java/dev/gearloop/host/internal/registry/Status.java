package dev.gearloop.host.internal.registry;

import dev.gearloop.api.Panel;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.internal.loading.PluginJar;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A plugin's state at one moment. */
record Status(
        String id,
        Optional<Path> jar,
        Optional<String> version,
        boolean isActive,
        Optional<String> error,
        List<Panel> panels)
        implements PluginStatus {
    static Status active(RunningPlugin plugin, List<String> errors) {
        Candidate candidate = plugin.spec().candidate();
        Optional<String> error = errors.isEmpty() ? Optional.empty() : Optional.of(String.join(". ", errors));
        return new Status(
                candidate.id(),
                candidate.path(),
                candidate.jar().flatMap(PluginJar::version),
                /* isActive= */ true,
                error,
                plugin.tools().panels());
    }

    static Status failed(Candidate candidate, String error) {
        return new Status(
                candidate.id(),
                candidate.path(),
                candidate.jar().flatMap(PluginJar::version),
                /* isActive= */ false,
                Optional.of(error),
                List.of());
    }

    static Status failed(Path jar, String error) {
        return new Status(
                String.valueOf(jar.getFileName()),
                Optional.of(jar),
                Optional.empty(),
                /* isActive= */ false,
                Optional.of(error),
                List.of());
    }
}
