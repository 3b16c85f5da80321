package dev.gearloop.guard;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import java.util.List;
import java.util.Optional;

/** Guards against mistakes. It is no sandbox: the same thing can always be spelt another way. */
public final class GuardPluginFactory implements PluginFactory {
    public record Settings(
            @JsonPropertyDescription(
                    "Rules with a tool (a glob), arguments (a regular expression), an action (deny or ask) and a reason.")
            @JsonProperty(defaultValue = "[]")
            List<Rule> rules) {}

    @Override
    public String id() {
        return "guard";
    }

    @Override
    public Optional<Class<? extends Record>> settingsType() {
        return Optional.of(Settings.class);
    }

    @Override
    public boolean interceptsTools() {
        return true;
    }

    @Override
    public Plugin create(PluginContext context) {
        List<Rule> rules = context.settings(Settings.class).rules();
        // Without a hook, calls cost nothing more.
        return rules.isEmpty() ? new Plugin() {} : new GuardPlugin(rules, context.logger());
    }
}
