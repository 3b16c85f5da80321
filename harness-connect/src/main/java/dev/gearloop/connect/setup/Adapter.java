package dev.gearloop.connect.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gearloop.api.Tool;
import dev.gearloop.connect.launch.Launch;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import tools.jackson.databind.node.ObjectNode;

/** A file of ours that a harness loads as a plugin, and that passes its events to {@code gearloop hook}. */
record Adapter(Path file, String harness, Wiring wiring) implements Edit {
    private static final String MARK = "// Written by gearloop connect";

    @Override
    public String subject() {
        return "the adapter";
    }

    @Override
    public String add(String text) {
        if (!text.isBlank() && !text.startsWith(MARK)) {
            throw new IllegalArgumentException("it is not Gearloop's; rename or remove it");
        }
        Launch launch = wiring.hookLaunch(harness);
        ObjectNode setup = Json.MAPPER
                .createObjectNode()
                .put("launcher", launch.launcher())
                .put("checksCalls", wiring.checksCalls())
                .putPOJO("hook", launch.arguments("hook"))
                .putPOJO("mcp", wiring.mcpArguments())
                .putPOJO("environment", launch.environment())
                .putPOJO(
                        "readOnlyTools",
                        wiring.tools().stream()
                                .filter(tool -> tool.traits().contains(Tool.Trait.READ_ONLY))
                                .map(ToolDescriptor::name)
                                .toList());
        return MARK + " " + harness + " --apply, which also replaces it.\nconst SETUP = " + setup + ";\n\n"
                + resource("common.js") + "\n" + resource(harness + ".js");
    }

    @Override
    public String remove(String text) {
        return text.startsWith(MARK) ? "" : text;
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Adapter.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
