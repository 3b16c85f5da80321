package dev.gearloop.cli;

import dev.gearloop.connect.hook.Hook;
import dev.gearloop.core.program.Program;
import java.io.PrintStream;
import picocli.CommandLine.Command;

@Command(
        name = "hook",
        description = "Handles one Claude Code hook event from stdin. It always exits 0.",
        exitCodeOnInvalidInput = 0)
final class HookCommand extends Subcommand {
    @Override
    int run(Program program, PrintStream out) {
        return Hook.run(program);
    }
}
