package dev.gearloop.host;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A temporary home, and hosts that are closed after each test. */
public abstract class HostFixture {
    public final List<String> problems = new CopyOnWriteArrayList<>();
    private final List<Host> hosts = new ArrayList<>();

    @TempDir
    public Path home;

    public record Factory(
            String id, Function<PluginContext, Plugin> maker, Optional<Class<? extends Record>> settingsType)
            implements PluginFactory {
        @Override
        public Plugin create(PluginContext context) {
            return maker.apply(context);
        }
    }

    public static PluginFactory plugin(String id, Plugin plugin) {
        return new Factory(id, context -> plugin, Optional.empty());
    }

    public static Plugin offering(Tool<?, ?>... tools) {
        return new Plugin() {
            @Override
            public List<Tool<?, ?>> tools() {
                return List.of(tools);
            }
        };
    }

    public Path jar(String name) {
        return home.resolve("plugins").resolve(name);
    }

    public Host.Builder builder() {
        return Host.builder()
                .home(home)
                .pluginsFolder(home.resolve("plugins"))
                .environment(Map.of())
                .onProblem(problems::add);
    }

    public Host start(Host.Builder builder) {
        hosts.add(builder.build());
        return hosts.get(hosts.size() - 1);
    }

    public static String call(Host host, String tool) {
        return host.session("main").open().call(tool, "{}").text();
    }

    @AfterEach
    public void closeHosts() {
        hosts.forEach(Host::close);
    }
}
