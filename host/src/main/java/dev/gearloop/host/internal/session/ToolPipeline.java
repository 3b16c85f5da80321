package dev.gearloop.host.internal.session;

import com.networknt.schema.SchemaException;
import dev.gearloop.api.Session;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.host.Approver;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostException;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.host.internal.invocation.Deadline;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.plugin.BoundTool;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.registry.Catalog;
import dev.gearloop.host.internal.settings.KnownSecrets;
import dev.gearloop.support.Json;
import dev.gearloop.support.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The path of every tool call: input validation, approval, plugin code, output validation. */
public final class ToolPipeline {
    private static final int MAX_ARGUMENT_CHARACTERS = 8_000_000;

    private record CallView(Session session, BooleanSupplier cancelled, CallOptions options, UnaryOperator<String> mask)
            implements ToolCall {
        @Override
        public boolean isCancelled() {
            return cancelled.getAsBoolean();
        }

        @Override
        public void progress(long done, long total, String message) {
            if (!isCancelled()) {
                options.progress().onProgress(done, total, mask.apply(message));
            }
        }
    }

    private final ToolDirectory directory;
    private final @Nullable Approver approver;
    private final KnownSecrets secrets;

    public ToolPipeline(ToolDirectory directory, @Nullable Approver approver, KnownSecrets secrets) {
        this.secrets = secrets;
        this.directory = directory;
        this.approver = approver;
    }

    ToolResult call(OpenSession session, String name, String argumentsJson, CallOptions options) {
        Catalog catalog;
        Catalog.ProvidedTool provided;
        do {
            catalog = directory.catalogFor(name);
            provided = catalog.tools().get(name);
            if (provided == null
                    || !mayCall(provided.tool(), options)
                    || directory.offeredTo(session, List.of(provided)).isEmpty()) {
                return unknown(name, catalog, options);
            }
        } while (!provided.plugin().retain());

        RunningPlugin plugin = provided.plugin();
        BoundTool<?, ?> tool = provided.tool();
        try {
            JsonNode arguments = validArguments(tool, argumentsJson);
            if (tool.traits().contains(Tool.Trait.NEEDS_APPROVAL) && !options.isByUser()) {
                requireApproval(session, tool, arguments);
            }
            Deadline deadline = Deadline.after(tool.timeLimit());
            Session view = session.recorded().seenBy(plugin, deadline);
            UnaryOperator<String> mask = text -> secrets.mask(plugin.id(), text);
            ToolResult.Success result = plugin.invoker()
                    .invoke(
                            name,
                            deadline,
                            cancelled -> tool.run(arguments, new CallView(view, cancelled, options, mask)));
            return new ToolResult.Success(
                    secrets.mask(plugin.id(), result.value()),
                    mask.apply(result.text()),
                    secrets.mask(plugin.id(), result.meta()));
        } catch (ToolException refusal) {
            return new ToolResult.Failure(refusal.code(), refusal.getMessage());
        } catch (PluginFault fault) {
            boolean blamesPlugin = fault.code().equals(PluginFault.PLUGIN_ERROR)
                    || fault.code().equals("timeout");
            return new ToolResult.Failure(fault.code(), blamesPlugin ? fault.line() : fault.reason());
        } finally {
            plugin.release();
        }
    }

    private static boolean mayCall(ToolDescriptor tool, CallOptions options) {
        return options.isByUser() || !tool.traits().contains(Tool.Trait.UI_ONLY);
    }

    private static ToolResult unknown(String name, Catalog catalog, CallOptions options) {
        List<String> known = catalog.tools().values().stream()
                .map(Catalog.ProvidedTool::tool)
                .filter(tool -> mayCall(tool, options) && tool.availability().isEmpty())
                .map(BoundTool::name)
                .toList();
        List<String> failed = catalog.statuses().stream()
                .filter(status -> !status.isActive())
                .map(PluginStatus::id)
                .toList();
        String hint = failed.isEmpty() ? "" : "; these plugins failed to load: " + String.join(", ", failed);
        return new ToolResult.Failure(
                "unknown_tool", StringUtils.capitalize(Spelling.unknown("tool", name, known)) + hint);
    }

    private static JsonNode validArguments(BoundTool<?, ?> tool, String json) {
        if (json.length() > MAX_ARGUMENT_CHARACTERS) {
            throw invalid(tool, "they are longer than the limit of 8,000,000 characters");
        }
        JsonNode arguments;
        try {
            arguments = json.isBlank() ? Json.MAPPER.createObjectNode() : Json.MAPPER.readTree(json);
        } catch (JacksonException e) {
            throw invalid(tool, "they are not valid JSON: " + Json.explain(e));
        }
        Optional<String> violations;
        try {
            violations = Json.loss(arguments).or(() -> tool.completeAndCheck(arguments));
        } catch (HostException | SchemaException e) {
            throw new ToolException(PluginFault.PLUGIN_ERROR, "Plugin " + tool.pluginId() + ": " + e.getMessage(), e);
        }
        if (violations.isPresent()) {
            throw invalid(tool, violations.get());
        }
        return arguments;
    }

    private static ToolException invalid(ToolDescriptor tool, String reason) {
        return new ToolException("invalid_input", "Invalid arguments for " + tool.name() + ": " + reason);
    }

    private void requireApproval(HostSession session, ToolDescriptor tool, JsonNode arguments) {
        if (approver == null) {
            throw new ToolException("denied", tool.name() + " needs a person's approval, and nobody can be asked here");
        }
        boolean approved;
        try {
            approved = approver.approve(session, tool, arguments.deepCopy());
        } catch (RuntimeException e) {
            throw new ToolException(
                    "denied", tool.name() + " needs a person's approval, and asking failed: " + e.getMessage(), e);
        }
        if (!approved) {
            throw new ToolException("denied", "This call of " + tool.name() + " was not approved");
        }
    }
}
