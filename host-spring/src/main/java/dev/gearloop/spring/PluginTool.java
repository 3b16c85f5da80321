package dev.gearloop.spring;

import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.adapter.OpenTurn;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

/** A plugin's tool, bound to one turn's session. */
record PluginTool(OpenTurn turn, ToolDescriptor tool) implements ToolCallback {
    @Override
    public ToolDefinition getToolDefinition() {
        return ToolDefinition.builder()
                .name(tool.name())
                .description(tool.description())
                .inputSchema(tool.inputSchema().toString())
                .build();
    }

    @Override
    public String call(String arguments) {
        return turn.call(tool.name(), arguments).text();
    }

    /** The context is meant for the application's own tools. */
    @Override
    public String call(String arguments, @Nullable ToolContext context) {
        return call(arguments);
    }
}
