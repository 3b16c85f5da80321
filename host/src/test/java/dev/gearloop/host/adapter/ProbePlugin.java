package dev.gearloop.host.adapter;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.SessionEnd;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Tool;
import dev.gearloop.api.Turn;
import dev.gearloop.api.TurnEnd;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives one line of context, offers a tool, and notes what its hooks see. */
public final class ProbePlugin implements PluginFactory, Plugin {
    public static final String CONTEXT = "The shop opens at nine";

    record Nothing() {}

    record Said(String text) {}

    public final List<String> seen = new CopyOnWriteArrayList<>();
    public volatile String toolName = "whose";
    public volatile PluginContext context;

    @Override
    public String id() {
        return "probe";
    }

    @Override
    public Plugin create(PluginContext given) {
        context = given;
        return this;
    }

    @Override
    public List<Tool<?, ?>> tools() {
        return List.of(Tool.builder(toolName, Nothing.class, Said.class)
                .description("Says whose session this is.")
                .readOnly()
                .handler((input, call) ->
                        new Said("of " + call.session().workspaceKey().orElse("nobody")))
                .build());
    }

    @Override
    public StepResult onStep(Step step) {
        seen.add(step.cause().name());
        return step.cause() == Step.Cause.CONTINUATION
                ? StepResult.of("later", "A tool has run")
                : StepResult.of("hours", CONTEXT);
    }

    @Override
    public void onTurnEnd(TurnEnd end) {
        seen.add(end.origin() + " "
                + end.turn().messages().stream().map(Turn.Message::text).toList());
    }

    @Override
    public void onSessionEnd(SessionEnd end) {
        seen.add("end of " + end.session().id());
    }
}
