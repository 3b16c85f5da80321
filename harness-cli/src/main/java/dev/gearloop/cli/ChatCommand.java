package dev.gearloop.cli;

import dev.gearloop.cli.chat.Chat;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.UsageException;
import java.io.IOException;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "chat",
        description = "Chats with a model that can use the plugins. /TOOL calls a tool, with or without a model.")
final class ChatCommand extends Subcommand {
    @Option(
            names = "--session",
            paramLabel = "NAME",
            description = "Resumes or starts this session. Default: a new one.")
    @Nullable
    String session;

    @Option(names = "--continue", description = "Resumes this folder's last session.")
    boolean resumesLatest;

    @Override
    int run(Program program, PrintStream out) throws IOException, InterruptedException {
        if (resumesLatest && session != null) {
            throw new UsageException("Give --continue or --session, not both");
        }
        return Chat.run(program, session, resumesLatest);
    }
}
