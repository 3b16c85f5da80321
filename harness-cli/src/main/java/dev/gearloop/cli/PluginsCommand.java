package dev.gearloop.cli;

import dev.gearloop.core.program.Program;
import dev.gearloop.core.text.Listings;
import dev.gearloop.core.view.ResultJson;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.support.Json;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "plugins", description = "Lists the plugins, and why any did not load.")
final class PluginsCommand extends Subcommand {
    @Option(names = "--json", description = "Prints them as JSON.")
    boolean json;

    @Override
    int run(Program program, PrintStream out) {
        List<String> problems = new CopyOnWriteArrayList<>();
        List<PluginStatus> plugins = program.start(Program.Mode.ONE_SHOT, host -> host.onProblem(problems::add))
                .plugins();
        plugins.forEach(plugin -> plugin.error().ifPresent(problems::remove));
        problems.forEach(program.streams()::problem);
        out.println(
                json
                        ? Json.MAPPER.writeValueAsString(Map.of(
                                "plugins", plugins.stream().map(ResultJson::of).toList()))
                        : Listings.plugins(plugins));
        return 0;
    }
}
