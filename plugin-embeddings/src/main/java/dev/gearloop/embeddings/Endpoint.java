package dev.gearloop.embeddings;

import dev.gearloop.api.EmbeddingService;
import dev.gearloop.api.PluginContext;
import dev.gearloop.support.Failures;
import dev.gearloop.support.Json;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A model behind OpenAI's embeddings protocol, which local servers speak too. */
final class Endpoint implements EmbeddingService {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);
    // Servers refuse a text that is over their model's limit, which can be as low as 512 tokens.
    private static final int MAX_TEXT = 1_000;
    private static final int MAX_ERROR = 300;

    private final PluginContext context;
    private final URI url;
    private final String model;
    private final @Nullable String apiKey;

    Endpoint(PluginContext context, URI baseUrl, String model, @Nullable String apiKey) {
        this.context = context;
        this.model = model;
        this.apiKey = apiKey;
        url = URI.create(baseUrl.toString().replaceFirst("(/embeddings)?/*(?=\\?|$)", "/embeddings"));
    }

    /** Some servers ignore the model's name, so the whole address counts. An unusual one may hold a key, and is hashed. */
    @Override
    public String model() {
        String rest = url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        return model + " at " + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort())
                + (rest.equals("/v1/embeddings") ? "" : " #" + Integer.toHexString(rest.hashCode()));
    }

    /** Even a server on this machine may pass texts on. */
    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public List<float[]> embed(List<String> texts) throws IOException, InterruptedException {
        if (texts.isEmpty()) {
            return List.of();
        }
        HttpResponse<String> response = send(texts);
        if (response.statusCode() != 200) {
            throw failure("answered " + response.statusCode() + ": " + Texts.oneLine(response.body(), MAX_ERROR));
        }
        try {
            return vectors(Json.MAPPER.readTree(response.body()).path("data"), texts.size());
        } catch (JacksonException e) {
            throw failure("gave an answer that cannot be read: " + Json.explain(e));
        }
    }

    private HttpResponse<String> send(List<String> texts) throws IOException, InterruptedException {
        // An empty text is refused too.
        List<String> input = texts.stream()
                .map(text -> text.isBlank() ? "." : Texts.shorten(text, MAX_TEXT))
                .toList();
        // Some local servers drop the body of a request that offers an upgrade to HTTP/2.
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(TIME_LIMIT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(
                        Json.MAPPER.writeValueAsString(Map.of("model", model, "input", input))));
        if (apiKey != null && !apiKey.isBlank()) {
            request.header("Authorization", "Bearer " + apiKey.strip());
        }
        try {
            return context.httpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw failure("cannot be reached: " + Failures.explain(e));
        }
    }

    private List<float[]> vectors(JsonNode data, int count) throws IOException {
        List<float[]> vectors = data.valueStream()
                .sorted(Comparator.comparingInt(item -> item.path("index").asInt(0)))
                .map(item -> item.path("embedding"))
                .filter(numbers -> numbers.isArray() && !numbers.isEmpty())
                .map(numbers -> Json.MAPPER.treeToValue(numbers, float[].class))
                .toList();
        if (vectors.size() != count || vectors.stream().anyMatch(vector -> vector.length != vectors.get(0).length)) {
            throw failure("did not give one vector, of one size, for each of " + Texts.count(count, "text", "texts"));
        }
        return vectors;
    }

    private IOException failure(String what) {
        return new IOException("The embeddings endpoint at " + url.getHost() + " " + what
                + ". Check embeddings.baseUrl, embeddings.model and embeddings.apiKey");
    }
}
