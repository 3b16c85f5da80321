package dev.gearloop.cli;

import dev.gearloop.connect.resident.ResidentFolder;
import dev.gearloop.core.program.Program;
import java.io.IOException;
import java.io.PrintStream;
import picocli.CommandLine.Command;

@Command(name = "stop", description = "Ends this home's resident host, if there is one. The next hook starts another.")
final class StopCommand extends Subcommand {
    @Override
    int run(Program program, PrintStream out) throws IOException {
        out.println(
                new ResidentFolder(program.home()).stop() ? "Stopped the resident host." : "No resident host runs.");
        return 0;
    }
}
