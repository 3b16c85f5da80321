package example.hello;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Tool;
import java.time.LocalDate;
import java.util.List;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.NullMarked;

@NullMarked
public final class HelloPlugin implements PluginFactory {
    record Greeting(
            @JsonPropertyDescription("Whom to greet") String name) {}

    record Reply(String text) {}

    @Override
    public String id() {
        return "hello";
    }

    @Override
    public Plugin create(PluginContext context) {
        return new Plugin() {
            @Override
            public List<Tool<?, ?>> tools() {
                return List.of(Tool.builder("greet", Greeting.class, Reply.class)
                        .description("Greets someone by name.")
                        .readOnly()
                        .handler((greeting, call) -> new Reply("Hello, " + WordUtils.capitalize(greeting.name())))
                        .render((greeting, reply) -> reply.text())
                        .presentationMeta(
                                (greeting, reply) -> Card.titled("Greeting").text(reply.text()))
                        .build());
            }

            @Override
            public StepResult onStep(Step step) {
                return StepResult.of("date", "Today is " + LocalDate.now(context.clock()) + ".");
            }
        };
    }
}
