package dev.gearloop.cli;

import static java.util.Objects.requireNonNull;

import dev.gearloop.core.program.Program;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** A command of the program. It returns the exit status. */
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    Main main;

    abstract int run(Program program, PrintStream out) throws Exception;

    @Override
    public Integer call() throws Exception {
        Program program = requireNonNull(main).program();
        return run(program, program.streams().out());
    }
}
