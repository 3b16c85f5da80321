package dev.gearloop.cli;

import dev.gearloop.connect.mcp.McpServer;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.support.UserPaths;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "mcp", description = "Serves the plugins' tools to an MCP client over stdio.")
final class McpCommand extends Subcommand {
    @Option(names = "--no-context", description = "Leaves out the session's starting context, where hooks give it.")
    boolean noContext;

    @Override
    int run(Program program, PrintStream out) {
        if (!tools.matches("(?i)all|everyday")) {
            throw new UsageException("--tools must be all or everyday");
        }
        Optional<Path> directory = Optional.ofNullable(workspace)
                .map(typed -> UserPaths.resolve(Path.of(""), typed).toAbsolutePath());
        if (directory.filter(folder -> !Files.isDirectory(folder)).isPresent()) {
            throw new UsageException("--workspace " + workspace + " is not a folder");
        }
        return McpServer.run(program, new McpServer.Options(!noContext, tools.equalsIgnoreCase("everyday"), directory));
    }

    @Option(names = "--tools", paramLabel = "all|everyday", description = "Which tools to list. Default: all.")
    String tools = "all";

    @Option(
            names = "--workspace",
            paramLabel = "DIR",
            description = "The project's folder, for a client that starts the server elsewhere.")
    @Nullable
    String workspace;
}
