package dev.gearloop.cli;

import dev.gearloop.connect.hook.Hook;
import dev.gearloop.connect.resident.Resident;
import dev.gearloop.connect.resident.ResidentFolder;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import java.io.IOException;
import java.io.PrintStream;
import picocli.CommandLine.Command;

@Command(
        name = "hook",
        description = "Handles one hook event of a coding agent from stdin. It always exits 0.",
        exitCodeOnInvalidInput = 0)
final class HookCommand extends Subcommand {

    @Override
    int run(Program program, PrintStream out) {
        return handle(program);
    }

    /** The launcher says in two properties what part this process has. */
    static int handle(Program program) {
        String signature = System.getProperty("gearloop.resident");
        if (signature != null) {
            return Resident.run(program, signature);
        }
        String earlierAttempt = System.getProperty("gearloop.repeat", "");
        if (earlierAttempt.equals("hung")) {
            try {
                new ResidentFolder(program.home()).kill();
            } catch (IOException e) {
                program.streams().problem(Streams.describe(e));
            }
        }
        return Hook.run(program, !earlierAttempt.isEmpty());
    }
}
