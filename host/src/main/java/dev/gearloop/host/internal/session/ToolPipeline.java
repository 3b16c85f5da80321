package dev.gearloop.host.internal.session;

import dev.gearloop.api.Attachment;
import dev.gearloop.api.Session;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.ToolUse;
import dev.gearloop.host.Approver;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.host.internal.invocation.Deadline;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.plugin.BoundTool;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.registry.Catalog;
import dev.gearloop.host.internal.settings.KnownSecrets;
import dev.gearloop.support.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The path of every tool call: input validation, beforeTool, approval, plugin code, output validation, afterTool. */
public final class ToolPipeline {
    private static final int MAX_DEPTH = 8;

    /**
     * What a caller asks for.
     *
     * @param outer the deadline of the plugin code that makes the call, if a plugin does
     */
    record Request(
            OpenSession session,
            String name,
            String argumentsJson,
            ToolUse.Caller caller,
            CallOptions.ProgressListener progress,
            Optional<Deadline> outer) {
        boolean mayReach(ToolDescriptor tool) {
            return caller == ToolUse.Caller.PERSON || !tool.traits().contains(Tool.Trait.UI_ONLY);
        }
    }

    /**
     * What will really run, once the plugins of one catalog have had their say.
     *
     * @param question set if a person must approve; it is empty if no plugin gave a reason
     */
    private record Plan(
            Catalog catalog,
            Catalog.ProvidedTool provided,
            Interceptors.Subject subject,
            JsonNode arguments,
            Optional<String> question) {
        boolean runsTheSameAs(Plan other) {
            return provided.plugin().id().equals(other.provided.plugin().id()) && arguments.equals(other.arguments);
        }
    }

    private record CallView(
            ToolUse.Caller caller,
            Session session,
            Deadline deadline,
            CallOptions.ProgressListener listener,
            Attachments attachments,
            UnaryOperator<String> mask)
            implements ToolCall {
        @Override
        public boolean isCancelled() {
            return deadline.isCancelled();
        }

        @Override
        public void progress(long done, long total, String message) {
            if (!isCancelled()) {
                listener.onProgress(done, total, mask.apply(message));
            }
        }

        @Override
        public void attach(Attachment attachment) {
            attachments.add(attachment, mask);
        }
    }

    private final ToolDirectory directory;
    private final Interceptors interceptors;
    private final @Nullable Approver approver;
    private final HostEnvironment environment;

    public ToolPipeline(
            ToolDirectory directory,
            Interceptors interceptors,
            @Nullable Approver approver,
            HostEnvironment environment) {
        this.directory = directory;
        this.interceptors = interceptors;
        this.approver = approver;
        this.environment = environment;
    }

    ToolResult call(OpenSession session, String name, String argumentsJson, CallOptions options) {
        ToolUse.Caller caller = options.isByUser() ? ToolUse.Caller.PERSON : ToolUse.Caller.MODEL;
        CallResult result =
                call(new Request(session, name, argumentsJson, caller, options.progress(), Optional.empty()));
        if (result.attachments().isEmpty() || !(result.result() instanceof ToolResult.Success success)) {
            return result.result();
        }
        result.attachments().forEach(options.attachments());
        return new ToolResult.Success(
                success.value(), Attachments.named(success.text(), result.attachments()), success.meta());
    }

    CallResult call(Request request) {
        long start = System.nanoTime();
        AtomicReference<Plan> plan = new AtomicReference<>();
        CallResult result;
        try {
            result = run(request, plan);
        } catch (ToolException refusal) {
            result = CallResult.failure(refusal.code(), refusal.getMessage());
        }
        if (environment.events().areWanted()) {
            Optional<Plan> ran = Optional.ofNullable(plan.get());
            environment
                    .events()
                    .call(
                            request.name(),
                            ran.map(known -> known.provided().plugin().id()),
                            request.session().id(),
                            request.caller(),
                            ran.map(Plan::arguments),
                            start,
                            result.code());
        }
        return result;
    }

    /** The plugin is not held while a person thinks. If it is replaced meanwhile, the call is planned again for the new one. */
    private CallResult run(Request request, AtomicReference<Plan> latest) {
        if (request.outer().map(Deadline::depth).orElse(0) >= MAX_DEPTH) {
            throw new ToolException(
                    "too_deep", "Tools call each other more than " + MAX_DEPTH + " deep, at " + request.name());
        }
        Plan approved = null;
        while (true) {
            Catalog catalog = directory.catalogFor(request.name());
            Catalog.ProvidedTool provided = find(request, catalog);
            if (!provided.plugin().retain()) {
                continue;
            }
            Plan plan;
            try {
                plan = approved != null && approved.catalog().equals(catalog)
                        ? approved
                        : plan(request, catalog, provided, latest);
                if (plan.question().isEmpty() || (approved != null && approved.runsTheSameAs(plan))) {
                    return execute(request, plan);
                }
            } finally {
                provided.plugin().release();
            }
            requireApproval(request, plan);
            approved = plan;
        }
    }

    private Catalog.ProvidedTool find(Request request, Catalog catalog) {
        Catalog.ProvidedTool provided = catalog.tools().get(request.name());
        if (provided != null
                && request.mayReach(provided.tool())
                && directory.isOfferedTo(request.session(), provided)) {
            return provided;
        }
        List<String> known = directory
                .offeredTo(request.session(), catalog.tools().values())
                .stream()
                .map(Catalog.ProvidedTool::tool)
                .filter(request::mayReach)
                .map(BoundTool::name)
                .toList();
        List<String> failed = catalog.statuses().stream()
                .filter(status -> !status.isActive())
                .map(PluginStatus::id)
                .toList();
        String hint = failed.isEmpty() ? "" : "; these plugins failed to load: " + String.join(", ", failed);
        throw new ToolException(
                "unknown_tool", StringUtils.capitalize(Spelling.unknown("tool", request.name(), known)) + hint);
    }

    private Plan plan(Request request, Catalog catalog, Catalog.ProvidedTool provided, AtomicReference<Plan> latest) {
        BoundTool<?, ?> tool = provided.tool();
        JsonNode given = ToolArguments.valid(tool, request.argumentsJson());
        Interceptors.Subject subject = new Interceptors.Subject(
                request.session().recorded(),
                request.caller(),
                tool.name(),
                Optional.of(tool.pluginId()),
                tool.traits(),
                request.outer());
        ToolDecision decision = catalog.isUnguarded()
                ? ToolDecision.pass()
                : interceptors.before(catalog, subject, given, tool::completeAndCheck);
        Optional<JsonNode> rewritten = decision.arguments();
        boolean personHasSeenIt = request.caller() == ToolUse.Caller.PERSON && rewritten.isEmpty();
        boolean asks = !personHasSeenIt
                && (decision.kind() == ToolDecision.Kind.ASK || tool.traits().contains(Tool.Trait.NEEDS_APPROVAL));
        Plan plan = new Plan(
                catalog,
                provided,
                subject,
                rewritten.orElse(given),
                asks ? Optional.of(decision.reason()) : Optional.empty());
        latest.set(plan);
        if (decision.kind() == ToolDecision.Kind.DENY) {
            throw new ToolException("denied", decision.reason());
        }
        return plan;
    }

    private void requireApproval(Request request, Plan plan) {
        String reason = plan.question().orElseThrow();
        String because = reason.isEmpty() ? "" : " (" + reason + ")";
        String needs = request.name() + " needs a person's approval" + because;
        Approver person = approver;
        if (person == null) {
            throw new ToolException("denied", needs + ", and nobody can be asked here");
        }
        Supplier<Boolean> ask = () -> person.approve(
                request.session(), plan.provided().tool(), plan.arguments().deepCopy(), reason);
        boolean approved;
        try {
            approved = request.outer().isPresent() ? request.outer().get().excluding(ask) : ask.get();
        } catch (RuntimeException e) {
            throw new ToolException("denied", needs + ", and asking failed: " + e.getMessage(), e);
        }
        if (!approved) {
            throw new ToolException("denied", "This call of " + request.name() + " was not approved" + because);
        }
    }

    private CallResult execute(Request request, Plan plan) {
        CallResult result = invoke(request, plan);
        if (plan.catalog().isUnguarded()
                || (result.code().equals(PluginFault.CANCELLED)
                        && Thread.currentThread().isInterrupted())) {
            return result;
        }
        return CallResult.of(interceptors.after(
                plan.catalog(),
                plan.subject(),
                plan.arguments(),
                result.toOutcome(),
                plan.provided().tool()::checkOutput));
    }

    private CallResult invoke(Request request, Plan plan) {
        RunningPlugin plugin = plan.provided().plugin();
        BoundTool<?, ?> tool = plan.provided().tool();
        KnownSecrets secrets = environment.secrets();
        UnaryOperator<String> mask = text -> secrets.mask(plugin.id(), text);
        Deadline deadline = new Deadline(tool.timeLimit(), request.outer());
        CallView call = new CallView(
                request.caller(),
                request.session().seenBy(plugin, deadline),
                deadline,
                request.progress(),
                new Attachments(),
                mask);
        // A tool on JSON trees may change its input, which afterTool and listeners are still to see.
        JsonNode arguments = tool.takesTrees() ? plan.arguments().deepCopy() : plan.arguments();
        try {
            ToolResult.Success result =
                    plugin.invoker().invoke(request.name(), deadline, cancelled -> tool.run(arguments, call));
            ToolResult masked = new ToolResult.Success(
                    secrets.mask(plugin.id(), result.value()),
                    mask.apply(result.text()),
                    secrets.mask(plugin.id(), result.meta()));
            return new CallResult(masked, call.attachments().list());
        } catch (PluginFault fault) {
            boolean blamesPlugin = fault.code().equals(PluginFault.PLUGIN_ERROR)
                    || fault.code().equals(PluginFault.TIMEOUT);
            return CallResult.failure(fault.code(), blamesPlugin ? fault.line() : fault.reason());
        }
    }
}
