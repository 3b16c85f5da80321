package dev.gearloop.connect.mcp;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Step;
import dev.gearloop.api.Tool;
import dev.gearloop.host.HostSession;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Offers as a tool what a step would add, because MCP has no step hook. */
record ContextTool(Supplier<HostSession> sessions) implements PluginFactory, Plugin {
    record Input(
            @JsonPropertyDescription("What the user just asked") @Nullable
            String prompt) {}

    record Output(String context) {}

    @Override
    public String id() {
        return "session-context";
    }

    @Override
    public Plugin create(PluginContext context) {
        return this;
    }

    @Override
    public List<Tool<?, ?>> tools() {
        return List.of(Tool.builder("session_context", Input.class, Output.class)
                .description(
                        "Returns what is known from earlier sessions. Call it first in every session, and again with the user's prompt when the subject changes.")
                .everyday()
                .readOnly()
                .closedWorld()
                .handler((input, call) -> new Output(context(input.prompt())))
                .render((input, output) -> output.context().isEmpty() ? "There is nothing to add." : output.context())
                .build());
    }

    // Without a prompt the model is starting over, as after a compaction that the server never hears of.
    private String context(@Nullable String prompt) {
        HostSession session = sessions.get();
        if (prompt != null && !prompt.isBlank()) {
            return session.step(prompt).text();
        }
        session.compacted();
        return session.stepWithoutPrompt(Step.Cause.START).text();
    }
}
