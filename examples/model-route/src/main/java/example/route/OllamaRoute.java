package example.route;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.ModelService;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import tools.jackson.databind.json.JsonMapper;

/** Offers a local model to other plugins, ahead of the harness's own. Memory then learns with it. */
@NullMarked
public final class OllamaRoute implements PluginFactory {
    record Settings(
            String model,

            @JsonProperty(defaultValue = "http://localhost:11434/api/generate")
            URI url) {}

    @Override
    public String id() {
        return "ollama";
    }

    @Override
    public Optional<Class<? extends Record>> settingsType() {
        return Optional.of(Settings.class);
    }

    @Override
    public Plugin create(PluginContext context) {
        context.provide(ModelService.class, new Models(context, context.settings(Settings.class)));
        return new Plugin() {};
    }

    private record Models(PluginContext context, Settings settings) implements ModelService {
        @Override
        public List<String> routes() {
            // A provider that asks for its own service gets the next in line.
            Stream<String> others =
                    context.service(ModelService.class).stream().flatMap(next -> next.routes().stream());
            return Stream.concat(Stream.of(settings.model()), others).toList();
        }

        @Override
        public String complete(String route, String instructions, String input)
                throws IOException, InterruptedException {
            if (!route.equals(settings.model())) {
                return context.service(ModelService.class)
                        .orElseThrow(() -> new IOException("No model is named " + route))
                        .complete(route, instructions, input);
            }
            String body = JsonMapper.shared()
                    .writeValueAsString(
                            Map.of("model", route, "system", instructions, "prompt", input, "stream", false));
            HttpRequest request = HttpRequest.newBuilder(settings.url())
                    .POST(HttpRequest.BodyPublishers.ofString(body))
                    .build();
            HttpResponse<String> response = context.httpClient().send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw new IOException("Ollama answered " + response.statusCode() + ": " + response.body());
            }
            return JsonMapper.shared()
                    .readTree(response.body())
                    .path("response")
                    .asString();
        }
    }
}
