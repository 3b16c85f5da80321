package dev.gearloop.terminal;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;

/** Found by {@code ServiceLoader}. */
public final class TerminalPluginFactory implements PluginFactory {
    @Override
    public String id() {
        return "terminal";
    }

    @Override
    public Plugin create(PluginContext context) {
        return new TerminalPlugin(new Terminals(context));
    }
}
