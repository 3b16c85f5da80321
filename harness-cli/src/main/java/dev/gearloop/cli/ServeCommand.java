package dev.gearloop.cli;

import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.web.WebServer;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Keeps the plugins and scheduled tasks running, and opens a page with chat, panels and settings.")
final class ServeCommand extends Subcommand {
    @Option(names = "--port", paramLabel = "N", description = "The loopback port; 0 takes any. Default: 7420.")
    int port = 7420;

    @Option(names = "--no-open", description = "Only prints the page's address.")
    boolean noOpen;

    @Override
    int run(Program program, PrintStream out) throws IOException, InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new UsageException("--port must be from 0 to 65535");
        }
        String address = WebServer.start(program, port);
        out.println(address);
        if (!noOpen) {
            String system = System.getProperty("os.name");
            String opener = system.startsWith("Mac") ? "open" : "xdg-open";
            try {
                new ProcessBuilder(
                                system.startsWith("Windows")
                                        ? List.of("rundll32", "url.dll,FileProtocolHandler", address)
                                        : List.of(opener, address))
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
            } catch (IOException e) {
                program.streams().problem("No browser could be started; open the address yourself");
            }
        }
        // Until a signal ends the program.
        Thread.currentThread().join();
        return 0;
    }
}
