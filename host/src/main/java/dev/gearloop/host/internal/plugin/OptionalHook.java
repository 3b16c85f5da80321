package dev.gearloop.host.internal.plugin;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.Step;
import dev.gearloop.api.ToolEnd;
import dev.gearloop.api.ToolLookup;
import dev.gearloop.api.ToolUse;
import java.util.Set;
import java.util.stream.Stream;

/** The hooks that the host does work for only if some plugin implements them. */
public enum OptionalHook {
    STEP("onStep", Step.class),
    BEFORE_TOOL("beforeTool", ToolUse.class),
    AFTER_TOOL("afterTool", ToolEnd.class),
    TOOL_LOOKUP("onToolLookup", ToolLookup.class);

    private final String method;
    private final Class<?> parameter;

    OptionalHook(String method, Class<?> parameter) {
        this.method = method;
        this.parameter = parameter;
    }

    static Set<OptionalHook> implementedBy(Plugin plugin) {
        return Stream.of(values()).filter(hook -> hook.isImplementedBy(plugin)).collect(toSet());
    }

    private boolean isImplementedBy(Plugin plugin) {
        try {
            return plugin.getClass().getMethod(method, parameter).getDeclaringClass() != Plugin.class;
        } catch (NoSuchMethodException | LinkageError cannotTell) {
            // Calling a hook that does nothing is harmless.
            return true;
        }
    }
}
