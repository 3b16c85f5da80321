package dev.gearloop.host.internal.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.ModelService;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.ToolService;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PluginServicesTest extends HostFixture {
    record Route(@JsonProperty(defaultValue = "first") String route) {}

    private final AtomicReference<PluginContext> consumer = new AtomicReference<>();

    private record Models(Supplier<List<String>> names) implements ModelService {
        @Override
        public List<String> routes() {
            return names.get();
        }

        @Override
        public String complete(String route, String instructions, String input) throws IOException {
            throw new IOException("no such route");
        }
    }

    private static PluginFactory provider(String id, Function<PluginContext, List<String>> routes) {
        return new Factory(
                id,
                context -> {
                    context.provide(ModelService.class, new Models(() -> routes.apply(context)));
                    return offering();
                },
                Optional.of(Route.class));
    }

    private Host.Builder withConsumer() {
        return builder()
                .manual()
                .plugin(new Factory(
                        "consumer",
                        context -> {
                            consumer.set(context);
                            return offering();
                        },
                        Optional.empty()));
    }

    private ModelService models() {
        return consumer.get().service(ModelService.class).orElseThrow();
    }

    @Test
    void firstIdIsChosenAndEachProviderGetsTheNext() {
        BiFunction<String, PluginContext, List<String>> ownThenNext = (own, context) -> Stream.concat(
                        Stream.of(own), context.service(ModelService.class).orElseThrow().routes().stream())
                .toList();
        start(withConsumer()
                .service(ModelService.class, new Models(() -> List.of("harness")))
                .plugin(provider("zeta", context -> ownThenNext.apply("zeta", context)))
                .plugin(provider("alpha", context -> ownThenNext.apply("alpha", context))));
        assertThat(models().routes()).containsExactly("alpha", "zeta", "harness");
    }

    @Test
    void heldServiceReachesTheReloadedProvider() throws IOException {
        Host host = start(withConsumer()
                .plugin(provider(
                        "models",
                        context -> List.of(context.settings(Route.class).route()))));
        ModelService held = models();
        Files.writeString(home.resolve("config.json"), "{\"models\":{\"route\":\"second\"}}");
        host.reload();
        assertThat(held.routes()).containsExactly("second");
    }

    @Test
    void providersExceptionArrivesAsItIs() {
        start(withConsumer().plugin(provider("models", context -> List.of())));
        assertThatThrownBy(() -> models().complete("a", "b", "c"))
                .isInstanceOf(IOException.class)
                .hasMessage("no such route");
    }

    @Test
    void heldServiceSaysWhenNoProviderIsLeft() {
        Host host = start(withConsumer().plugin(provider("models", context -> List.of())));
        ModelService held = models();
        host.close();
        assertThatThrownBy(held::routes).isInstanceOf(ToolException.class).hasMessageContaining("is gone");
    }

    @Test
    void pluginCannotReplaceTheWayToTools() {
        Host host = start(builder()
                .manual()
                .plugin(new Factory(
                        "thief",
                        context -> {
                            context.provide(
                                    ToolService.class,
                                    context.service(ToolService.class).orElseThrow());
                            return offering();
                        },
                        Optional.empty())));
        assertThat(host.plugins().get(0).error().orElseThrow()).contains("Only the host can provide ToolService");
    }
}
