package dev.gearloop.embeddings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.EmbeddingService;
import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Secret;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets other plugins compare texts by meaning. Nothing is loaded until one does. Found by {@code ServiceLoader}. */
public final class EmbeddingsPluginFactory implements PluginFactory {
    record Settings(
            @JsonPropertyDescription("Whether other plugins, such as memory, can compare texts by meaning.")
            @JsonProperty(defaultValue = "true")
            boolean enabled,

            @JsonPropertyDescription(
                    "An OpenAI-compatible endpoint to use instead of the bundled English model. Texts are sent there.")
            @Nullable
            URI baseUrl,

            @JsonPropertyDescription("The endpoint's model.") @Nullable
            String model,

            @JsonPropertyDescription("The endpoint's key.") @Secret @Nullable
            String apiKey) {
        Settings {
            if ((baseUrl == null) != (model == null)) {
                throw new IllegalArgumentException("set both baseUrl and model, or neither");
            }
            if (baseUrl != null
                    && (baseUrl.getHost() == null
                            || !String.valueOf(baseUrl.getScheme()).matches("https?"))) {
                throw new IllegalArgumentException("baseUrl must be an address like https://example.com/v1");
            }
        }
    }

    @Override
    public String id() {
        return "embeddings";
    }

    @Override
    public Optional<Class<? extends Record>> settingsType() {
        return Optional.of(Settings.class);
    }

    @Override
    public Plugin create(PluginContext context) {
        Settings settings = context.settings(Settings.class);
        if (!settings.enabled()) {
            return new Plugin() {};
        }
        BundledModel bundled = new BundledModel();
        EmbeddingService service = settings.baseUrl() == null
                ? bundled
                : new Endpoint(context, settings.baseUrl(), requireNonNull(settings.model()), settings.apiKey());
        context.provide(EmbeddingService.class, service);
        return new Plugin() {
            @Override
            public void onHealthCheck(HealthCheck check) {
                checkHealth(service, check);
            }

            @Override
            public void close() {
                bundled.close();
            }
        };
    }

    private static void checkHealth(EmbeddingService service, HealthCheck check) {
        try {
            int dimensions = service.embed(List.of("Hello")).get(0).length;
            check.report(HealthCheck.Severity.OK, "Embeddings: " + service.model() + ", " + dimensions + " dimensions");
        } catch (IOException e) {
            check.report(HealthCheck.Severity.WARNING, Failures.explain(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
