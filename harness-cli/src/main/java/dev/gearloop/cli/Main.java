package dev.gearloop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.connect.hook.PendingTurns;
import dev.gearloop.connect.mcp.McpServer;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.models.ProviderModels;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code gearloop} program. */
@Command(
        name = "gearloop",
        description = "Runs agent plugins: in a chat, on a web page, or for another harness.",
        subcommands = {
            ChatCommand.class,
            NewCommand.class,
            CallCommand.class,
            ToolsCommand.class,
            PluginsCommand.class,
            TickCommand.class,
            ServeCommand.class,
            McpCommand.class,
            HookCommand.class,
            StopCommand.class,
            ConnectCommand.class,
            DoctorCommand.class
        },
        footer = "%nData lives in GEARLOOP_HOME (default ~/.gearloop). Exit status: 0 done, 1 failed, 2 wrong usage.")
public final class Main {
    private final Program program;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;

    private Main(Program program) {
        this.program = program;
    }

    public static void main(String[] arguments) {
        Program program = new Program(
                Streams.claim(),
                System.getenv(),
                settings -> new ProviderModels(settings, System.getenv()),
                PendingTurns::new);
        int status;
        // Other programs start these two, often and with the user waiting; parsing no options would take a tenth of a
        // second.
        if (List.of(arguments).equals(List.of("hook"))) {
            status = HookCommand.handle(program);
        } else if (List.of(arguments).equals(List.of("mcp"))) {
            status = McpServer.run(program, McpServer.Options.DEFAULT);
        } else {
            status = run(program, arguments);
        }
        program.close();
        System.exit(program.streams().out().checkError() ? Math.max(1, status) : status);
    }

    @Option(
            names = "--set",
            paramLabel = "id.key=value",
            scope = ScopeType.INHERIT,
            description = "Overrides a setting for this run.")
    void set(Map<String, String> settings) {
        settings.forEach(program::set);
    }

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "Loads only the jars in this folder.")
    void plugins(Path folder) {
        program.usePluginsIn(folder);
    }

    Program program() {
        return program;
    }

    private static int run(Program program, String[] arguments) {
        Streams streams = program.streams();
        CommandLine line = new CommandLine(new Main(program))
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(streams.out(), true, UTF_8))
                .setErr(new PrintWriter(streams.err(), true, UTF_8))
                .setParameterExceptionHandler((wrong, unused) -> {
                    streams.problem(wrong.getMessage() + ". See "
                            + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    streams.problem(Streams.describe(failure));
                    return failure instanceof UsageException
                            ? CommandLine.ExitCode.USAGE
                            : CommandLine.ExitCode.SOFTWARE;
                });
        line.getCommandSpec().version("gearloop " + Program.version());
        return line.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
    }
}
