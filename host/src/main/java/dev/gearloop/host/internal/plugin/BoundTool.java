package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.Session;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.host.HostException;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.host.internal.schema.Binder;
import dev.gearloop.host.internal.schema.Property;
import dev.gearloop.host.internal.schema.SchemaDeriver;
import dev.gearloop.host.internal.schema.Validator;
import dev.gearloop.support.Json;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A tool with its schemas, which are derived on first use. */
public final class BoundTool<I, O> implements ToolDescriptor {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private final String pluginId;
    private final Tool<I, O> tool;
    private final JsonMapper mapper;
    private final Supplier<Validator> input;
    private final Supplier<Validator> output;

    BoundTool(String pluginId, Tool<I, O> tool, JsonMapper mapper) {
        if (!NAME.matcher(tool.name()).matches()) {
            throw new HostException(
                    "the name must be 1 to 64 letters, digits, underscores and dashes, as model providers demand");
        }
        this.pluginId = pluginId;
        this.tool = tool;
        this.mapper = mapper;
        input = schema("input", tool.inputSchema(), tool.inputType(), SchemaDeriver::forInput);
        output = schema("output", tool.outputSchema(), tool.outputType(), SchemaDeriver::forOutput);
    }

    @Override
    public String name() {
        return tool.name();
    }

    @Override
    public String description() {
        return tool.description();
    }

    @Override
    public String pluginId() {
        return pluginId;
    }

    @Override
    public Set<Tool.Trait> traits() {
        return tool.traits();
    }

    @Override
    public JsonNode inputSchema() {
        return input.get().json();
    }

    @Override
    public JsonNode outputSchema() {
        return output.get().json();
    }

    public Duration timeLimit() {
        return tool.timeLimit();
    }

    public boolean takesTrees() {
        return tool.inputType() == JsonNode.class;
    }

    @Override
    public Optional<Boolean> hint(Tool.Trait trait) {
        return tool.hint(trait);
    }

    @Override
    public boolean isPrompt() {
        return tool.isPrompt();
    }

    public boolean isEveryday() {
        return tool.isEveryday() && !tool.traits().contains(Tool.Trait.UI_ONLY);
    }

    public Optional<Predicate<Session>> availability() {
        return tool.availability();
    }

    /** Returns why the schemas cannot be derived, if they cannot. */
    public Optional<String> schemaProblem() {
        try {
            inputSchema();
            outputSchema();
            return Optional.empty();
        } catch (HostException e) {
            return Optional.of(e.getMessage());
        }
    }

    /** Fills in defaults, and returns what is still wrong with the arguments. */
    public Optional<String> completeAndCheck(JsonNode arguments) {
        Property.complete(arguments, tool.inputType());
        return input.get().violations(arguments);
    }

    public Optional<String> checkOutput(JsonNode value) {
        return output.get().violations(value);
    }

    /** Runs the plugin's code on valid arguments. */
    public ToolResult.Success run(JsonNode arguments, ToolCall call) throws Exception {
        I in;
        try {
            in = Binder.bind(mapper, arguments, tool.inputType());
        } catch (IllegalArgumentException e) {
            throw new ToolException("invalid_input", "Invalid arguments for " + name() + ": " + e.getMessage(), e);
        }
        O out = tool.handler().handle(in, call);
        JsonNode value = losslessJson("output", out);
        checkOutput(value).ifPresent(violations -> {
            throw invalid("output", violations);
        });
        String text = tool.render().isPresent() ? tool.render().get().apply(in, out) : value.toString();
        if (text == null) {
            throw invalid("text", "render returned null");
        }
        JsonNode meta = tool.presentationMeta().isPresent()
                ? losslessJson(
                        "presentation metadata", tool.presentationMeta().get().apply(in, out))
                : value;
        return new ToolResult.Success(value, text, meta);
    }

    private JsonNode losslessJson(String part, @Nullable Object value) {
        JsonNode json;
        try {
            json = mapper.valueToTree(value);
        } catch (StackOverflowError | StreamConstraintsException e) {
            throw invalid(part, "it contains itself or is nested too deep");
        } catch (JacksonException e) {
            throw invalid(part, e.getOriginalMessage());
        }
        Json.loss(json).ifPresent(loss -> {
            throw invalid(part, loss);
        });
        return json;
    }

    private ToolException invalid(String part, String reason) {
        return new ToolException(
                "invalid_output",
                "Plugin " + pluginId + ": " + name() + " ran, but its " + part
                        + " is invalid, which is a fault in the plugin: " + reason);
    }

    private Supplier<Validator> schema(
            String side, Optional<String> given, Class<?> type, BiFunction<Class<?>, JsonMapper, ObjectNode> deriver) {
        if (given.isPresent()) {
            Validator validator = naming(side, () -> new Validator(mapper.readValue(given.get(), ObjectNode.class)));
            return () -> validator;
        }
        naming(side, () -> SchemaDeriver.requireFinite(type));
        AtomicReference<Validator> derived = new AtomicReference<>();
        return () -> derived.updateAndGet(known ->
                known != null ? known : naming(side, () -> new Validator(deriver.apply(type, mapper))));
    }

    private <T> T naming(String side, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | LinkageError e) {
            String reason = e instanceof JacksonException json ? Json.explain(json) : e.getMessage();
            throw new HostException("the " + side + " schema of " + name() + " is unusable: " + reason);
        }
    }
}
