package dev.gearloop.cli;

import dev.gearloop.connect.launch.Launch;
import dev.gearloop.connect.setup.HarnessSetup;
import dev.gearloop.connect.setup.LoginService;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.support.Spelling;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "connect",
        description = "Prints the configuration that connects a harness, or starts gearloop serve at login.")
final class ConnectCommand extends Subcommand {
    @Parameters(paramLabel = "TARGET", description = "claude-code, dsh, codex, opencode, systemd or launchd.")
    String target = "";

    @Override
    int run(Program program, PrintStream out) {
        Launch launch = Launch.of(program);
        switch (target.toLowerCase(Locale.ROOT)) {
            case "claude-code" -> out.print(new HarnessSetup(launch).claudeCode());
            case "dsh" -> out.print(new HarnessSetup(launch).dsh());
            case "codex" -> out.print(new HarnessSetup(launch).codex());
            case "opencode" -> out.print(new HarnessSetup(launch).opencode());
            case "systemd" -> out.print(new LoginService(launch).systemd());
            case "launchd" -> out.print(new LoginService(launch).launchd());
            default ->
                throw new UsageException(StringUtils.capitalize(Spelling.unknown(
                        "target", target, List.of("claude-code", "dsh", "codex", "opencode", "systemd", "launchd"))));
        }
        return 0;
    }
}
