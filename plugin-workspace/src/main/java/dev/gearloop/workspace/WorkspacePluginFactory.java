package dev.gearloop.workspace;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Found by {@code ServiceLoader}. */
public final class WorkspacePluginFactory implements PluginFactory {
    record Settings(
            @JsonPropertyDescription("The shared folder. Default: one for each project, in this plugin's data.")
            @Nullable
            Path folder) {
        Settings {
            if (folder != null && folder.toString().matches("(?s).*(\\?|[/\\\\]file:).*")) {
                throw new IllegalArgumentException("folder must be a plain path, without file: or ?");
            }
        }
    }

    @Override
    public String id() {
        return "workspace";
    }

    @Override
    public Optional<Class<? extends Record>> settingsType() {
        return Optional.of(Settings.class);
    }

    @Override
    public Plugin create(PluginContext context) {
        return new WorkspacePlugin(context, context.settings(Settings.class).folder());
    }
}
