package dev.gearloop.cli;

import dev.gearloop.core.program.Program;
import dev.gearloop.core.text.Listings;
import dev.gearloop.core.view.ResultJson;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "tools", description = "Lists the tools.")
final class ToolsCommand extends Subcommand {
    @Option(names = "--json", description = "Prints them as JSON, with their schemas.")
    boolean json;

    @Override
    int run(Program program, PrintStream out) {
        List<ToolDescriptor> tools =
                program.start(Program.Mode.ONE_SHOT, host -> {}).host().tools();
        out.println(
                json
                        ? Json.MAPPER.writeValueAsString(Map.of(
                                "tools", tools.stream().map(ResultJson::of).toList()))
                        : Listings.tools(tools));
        return 0;
    }
}
