package example.prompt;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.api.ToolService;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;

/** The command {@code /standup TOPIC}, which gathers what other plugins know and has the model sum it up. */
@NullMarked
public final class Standup implements PluginFactory {
    record Input(String topic) {}

    record Prompt(String text) {}

    @Override
    public String id() {
        return "standup";
    }

    @Override
    public Plugin create(PluginContext context) {
        ToolService tools = context.service(ToolService.class).orElseThrow();
        return new Plugin() {
            @Override
            public List<Tool<?, ?>> tools() {
                return List.of(Tool.builder("standup", Input.class, Prompt.class)
                        .description("Drafts a stand-up report on a topic.")
                        .prompt()
                        .handler((input, call) -> gather(tools, input, call))
                        .render((input, prompt) -> prompt.text())
                        .build());
            }
        };
    }

    private static Prompt gather(ToolService tools, Input input, ToolCall call) {
        ToolOutcome tasks =
                tools.call(call.session(), "schedule_list", Map.of()).orThrow();
        ToolOutcome notes = tools.call(call.session(), "memory_search", Map.of("query", input.topic()));
        return new Prompt("Draft my stand-up report on %s.\n\nTasks:\n%s\n\nNotes:\n%s"
                .formatted(input.topic(), tasks.text(), notes.isSuccess() ? notes.text() : "They cannot be read."));
    }
}
