package dev.gearloop.cli;

import dev.gearloop.connect.mcp.McpServer;
import dev.gearloop.core.program.Program;
import java.io.PrintStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "mcp", description = "Serves the plugins' tools to an MCP client over stdio.")
final class McpCommand extends Subcommand {
    @Option(names = "--no-context", description = "Leaves out the session's starting context, where hooks give it.")
    boolean noContext;

    @Override
    int run(Program program, PrintStream out) {
        return McpServer.run(
                program, noContext ? McpServer.StartingContext.LEFT_OUT : McpServer.StartingContext.OFFERED);
    }
}
