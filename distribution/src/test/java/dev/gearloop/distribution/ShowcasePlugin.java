package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Attachment;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolEnd;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.api.ToolService;
import dev.gearloop.api.ToolUse;
import java.util.List;

/** Has a result with attachments, a prompt tool, a tool that calls another, and a say in every call. */
public final class ShowcasePlugin implements PluginFactory {
    public record Topic(
            String topic, @JsonProperty(defaultValue = "1") int depth) {}

    public record Nothing() {}

    public record Text(String text) {}

    @Override
    public String id() {
        return "showcase";
    }

    @Override
    public boolean interceptsTools() {
        return true;
    }

    @Override
    public Plugin create(PluginContext context) {
        ToolService tools = context.service(ToolService.class).orElseThrow();
        return new Plugin() {
            @Override
            public List<Tool<?, ?>> tools() {
                return List.of(
                        Tool.builder("draw", Nothing.class, Text.class)
                                .description("Draws.")
                                .handler((input, call) -> {
                                    call.attach(Attachment.of("dot.png", "image/png", new byte[] {1, 2, 3}));
                                    call.attach(Attachment.of("my data.csv", "text/csv", "a,Zeppelin".getBytes(UTF_8)));
                                    return new Text("Drawn");
                                })
                                .build(),
                        Tool.builder("explain", Topic.class, Text.class)
                                .description("Asks for an explanation.")
                                .prompt()
                                .handler((input, call) ->
                                        new Text("Explain " + input.topic() + " at depth " + input.depth()))
                                .render((input, output) -> output.text())
                                .build(),
                        Tool.builder("risky", Nothing.class, Text.class)
                                .description("Takes a risk.")
                                .handler((input, call) -> new Text("Risk taken"))
                                .build(),
                        Tool.builder("relay", Nothing.class, Text.class)
                                .description("Calls risky.")
                                .handler((input, call) -> new Text(tools.call(call.session(), "risky", "{}")
                                        .text()))
                                .build());
            }

            @Override
            public ToolDecision beforeTool(ToolUse use) {
                return switch (use.toolName()) {
                    case "risky" -> ToolDecision.ask("This is risky");
                    case "Remove" -> ToolDecision.deny("Not here");
                    case "List" ->
                        ToolDecision.rewrite(use.arguments().asObject().put("limit", 10));
                    default -> ToolDecision.pass();
                };
            }

            @Override
            public ToolOutcome afterTool(ToolEnd end) {
                if (end.use().toolName().equals("Crash")) {
                    throw new IllegalStateException("boom");
                }
                return end.outcome().mapStrings(text -> text.replace("Zeppelin", "(hidden)"));
            }
        };
    }
}
