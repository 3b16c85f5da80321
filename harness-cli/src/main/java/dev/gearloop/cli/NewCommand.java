package dev.gearloop.cli;

import dev.gearloop.cli.scaffold.PluginName;
import dev.gearloop.cli.scaffold.Scaffold;
import dev.gearloop.connect.launch.Launch;
import dev.gearloop.connect.launch.ShellWords;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "new", description = "Writes the Maven project of a new plugin into the current directory.")
final class NewCommand extends Subcommand {
    // These are taken even where no plugin of that id runs.
    private static final Set<String> RESERVED = Set.of("host", "version", "session-context");

    @Parameters(paramLabel = "NAME", description = "The plugin's id: lower-case letters, digits and dashes.")
    String id = "";

    @Override
    int run(Program program, PrintStream out) throws IOException {
        PluginName name = new PluginName(id);
        Path project = Path.of(id).toAbsolutePath();
        if (Files.exists(project, LinkOption.NOFOLLOW_LINKS)) {
            throw new UsageException(project + " exists already. Choose another name");
        }
        Path installation = Program.installation().orElse(Path.of(""));
        if (isTaken(program, installation)) {
            throw new UsageException(
                    "The id " + id + " is taken by a plugin, or by Gearloop itself. Choose another name");
        }
        try {
            new Scaffold(name, Program.version(), installation.resolve("repository")).writeTo(project);
        } catch (IOException e) {
            throw new IOException("Cannot write " + project + ": " + Failures.explain(e), e);
        }
        out.printf(
                """
        Wrote %1$s. To build it and try it:

          cd %1$s
          mvn verify
          mkdir -p %2$s && cp target/%1$s.jar %2$s
          %3$s call %4$s world
        """,
                id,
                ShellWords.quoted(program.pluginsFolder().toString()),
                ShellWords.quoted(Launch.of(program).launcher()),
                name.toolName());
        return 0;
    }

    private boolean isTaken(Program program, Path installation) {
        return RESERVED.contains(id)
                || Files.exists(installation.resolve("optional/plugin-" + id + ".jar"))
                || program.start(Program.Mode.ONE_SHOT, host -> {}).host().plugins().stream()
                        .anyMatch(plugin -> plugin.id().equals(id));
    }
}
