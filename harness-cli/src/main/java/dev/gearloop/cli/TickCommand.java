package dev.gearloop.cli;

import dev.gearloop.core.program.Program;
import java.io.PrintStream;
import picocli.CommandLine.Command;

@Command(name = "tick", description = "Runs the plugins' idle work once, and waits for it.")
final class TickCommand extends Subcommand {
    @Override
    int run(Program program, PrintStream out) {
        return program.start(Program.Mode.ONE_SHOT, host -> {}).host().tick().isEmpty() ? 0 : 1;
    }
}
