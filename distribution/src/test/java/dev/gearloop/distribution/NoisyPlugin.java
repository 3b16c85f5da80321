package dev.gearloop.distribution;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.SynchronousQueue;
import tools.jackson.databind.JsonNode;

/** Prints where it should not, and has a tool that waits until it is cancelled. */
public final class NoisyPlugin implements PluginFactory, Plugin {
    private static final String OBJECT = "{\"type\":\"object\"}";

    static void dropInto(Gearloop gearloop) throws IOException {
        gearloop.install(NoisyPlugin.class, "noisy.jar");
    }

    @Override
    public String id() {
        return "noisy";
    }

    @Override
    public Plugin create(PluginContext context) {
        System.out.println("starting loudly");
        return this;
    }

    @Override
    public List<Tool<?, ?>> tools() {
        return List.of(
                Tool.builder("shout", OBJECT, OBJECT)
                        .description("Prints.")
                        .handler((input, call) -> {
                            System.out.println("not JSON");
                            Thread.sleep(input.path("millis").asLong(0));
                            return input;
                        })
                        .build(),
                Tool.builder("crash", OBJECT, OBJECT)
                        .description("Throws.")
                        .handler((input, call) -> {
                            throw new IllegalStateException("boom");
                        })
                        .build(),
                Tool.builder("hang", OBJECT, OBJECT)
                        .description("Waits.")
                        .handler((input, call) -> {
                            try {
                                call.progress(1, 2, "waiting");
                                return new SynchronousQueue<JsonNode>().take();
                            } finally {
                                Files.writeString(
                                        call.session().workingDirectory().resolve("cancelled"),
                                        String.valueOf(call.isCancelled()));
                            }
                        })
                        .build());
    }
}
