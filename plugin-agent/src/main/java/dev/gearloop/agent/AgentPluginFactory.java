package dev.gearloop.agent;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.ModelService;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets memory learn without a second API key. It is off until the user names a command, because it spends their allowance. */
public final class AgentPluginFactory implements PluginFactory {
    public record Settings(
            @JsonPropertyDescription(
                    "The coding agent whose login plugins may use as a model. It spends that allowance.")
            @Nullable
            AgentCommand use,

            @JsonPropertyDescription("The model for it to use. Default: its own.") @Nullable
            String model,

            @JsonPropertyDescription("Its program, if that is not on the PATH.") @Nullable
            Path program,

            @JsonProperty(defaultValue = "20") int maxCallsPerDay) {}

    @Override
    public String id() {
        return "agent";
    }

    @Override
    public Optional<Class<? extends Record>> settingsType() {
        return Optional.of(Settings.class);
    }

    @Override
    public Plugin create(PluginContext context) {
        Settings settings = context.settings(Settings.class);
        if (settings.use() == null) {
            return new Plugin() {};
        }
        AgentModel model = new AgentModel(settings.use(), settings, context);
        context.provide(ModelService.class, model);
        return new Plugin() {
            @Override
            public void onHealthCheck(HealthCheck check) {
                model.checkHealth(check);
            }
        };
    }
}
