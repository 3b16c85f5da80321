package dev.gearloop.cli;

import dev.gearloop.core.program.Program;
import java.io.IOException;
import java.io.PrintStream;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = "Checks Java, the home folder, settings, plugins, the model, scheduled tasks and coding agents.")
final class DoctorCommand extends Subcommand {
    @Override
    int run(Program program, PrintStream out) throws IOException, InterruptedException {
        return new Doctor(program).check() ? 0 : 1;
    }
}
