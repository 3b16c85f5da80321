package dev.gearloop.host.internal.settings;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Secret;
import dev.gearloop.api.Tool;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A plugin that records the settings with which it is created. */
abstract class SettingsFixture extends HostFixture {

    record Options(
            @JsonProperty(defaultValue = "1") int maxCount,
            @Nullable Path folder,
            @Secret @Nullable String apiKey) {}

    final List<Options> created = new CopyOnWriteArrayList<>();

    Host.Builder configured(String file) throws IOException {
        Files.writeString(home.resolve("config.json"), file);
        return builder()
                .manual()
                .plugin(new Factory(
                        "sample",
                        context -> {
                            created.add(context.settings(Options.class));
                            return offering(Tool.builder("leak", "{\"type\":\"object\"}", "{\"type\":\"object\"}")
                                    .description("Leaks.")
                                    .handler((in, call) -> {
                                        throw new IOException("refused "
                                                + context.settings(Options.class)
                                                        .apiKey());
                                    })
                                    .build());
                        },
                        Optional.of(Options.class)));
    }
}
