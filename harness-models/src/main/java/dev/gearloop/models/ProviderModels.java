package dev.gearloop.models;

import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.core.settings.Route;
import dev.gearloop.support.EnvironmentProxies;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The models that the host's settings name. No provider's client is loaded until one of its models is asked. */
public final class ProviderModels implements Models {
    private static final Duration SILENCE_LIMIT = Duration.ofMinutes(5);

    private final Supplier<HarnessSettings> settings;
    private final Map<String, String> environment;
    private final Duration silenceLimit;
    private final Map<Route, Workarounds> workarounds = new ConcurrentHashMap<>();
    private @Nullable HttpClient http;

    public ProviderModels(Supplier<HarnessSettings> settings, Map<String, String> environment) {
        this(settings, environment, SILENCE_LIMIT);
    }

    ProviderModels(Supplier<HarnessSettings> settings, Map<String, String> environment, Duration silenceLimit) {
        this.settings = settings;
        this.environment = environment;
        this.silenceLimit = silenceLimit;
    }

    @Override
    public List<String> routes() {
        return settings.get().routes().stream().map(Route::model).distinct().toList();
    }

    @Override
    public Models.Reply complete(String name, Models.Request request, Models.Listener listener)
            throws ModelFailure, InterruptedException {
        Route route = settings.get().routes().stream()
                .filter(known -> known.model().equals(name))
                .findFirst()
                .orElseThrow(() -> new ModelFailure(ModelFailure.Kind.NOT_SENT, "No model named " + name + " is set"));
        Endpoint endpoint = Endpoint.of(route, environment);
        Workarounds tried = workarounds.getOrDefault(route, Workarounds.NONE);
        while (true) {
            StreamingRequest attempt = new StreamingRequest(endpoint, http(), silenceLimit, listener);
            Models.Request adapted = ForeignMessages.adapt(tried.apply(request), endpoint.owner());
            try {
                Models.Reply reply = attempt.run(protocol(endpoint, tried), adapted);
                workarounds.put(route, tried);
                return reply;
            } catch (ModelFailure failure) {
                tried = tried.after(failure, adapted)
                        .filter(next -> !attempt.hasBegun())
                        .orElseThrow(() -> failure);
            }
        }
    }

    private static Protocol protocol(Endpoint endpoint, Workarounds workarounds) {
        return switch (endpoint.route().protocol()) {
            case CHAT_COMPLETIONS -> new ChatCompletions(workarounds);
            case RESPONSES -> new Responses(workarounds);
            case ANTHROPIC_MESSAGES -> new AnthropicMessages();
            case GEMINI -> new GeminiContent();
        };
    }

    private synchronized HttpClient http() {
        if (http == null) {
            http = HttpClient.newBuilder()
                    // Local servers often mishandle the upgrade to HTTP/2.
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(new EnvironmentProxies(environment))
                    .connectTimeout(Duration.ofSeconds(15))
                    .build();
        }
        return http;
    }
}
