package dev.gearloop.distribution.replicas;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.distribution.Gearloop;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import dev.gearloop.scheduler.TaskScheduler;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A service in a process of its own. Each line of its input is a customer, a tool or "turn", and an argument, with tabs between
 * them. It answers with a line of JSON, and appends each scheduled run to a file.
 */
final class Replica {
    record Answer(boolean ok, String text) {}

    private Replica() {}

    public static void main(String[] arguments) throws IOException {
        Path deliveries = Path.of(arguments[1]);
        Host.Builder builder =
                Host.builder().pluginsFolder(Path.of(arguments[0])).onProblem(System.err::println);
        try (TaskScheduler scheduler = TaskScheduler.create(builder, run -> {
            // Long enough for some kills to fall inside a run.
            Thread.sleep(300);
            String line = String.join("\t", run.id(), run.confinedTo().orElseThrow(), run.prompt()) + "\n";
            Files.writeString(deliveries, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return "Done";
        })) {
            scheduler.start();
            new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .forEach(line -> System.out.println(
                            Gearloop.JSON.writeValueAsString(answer(scheduler.host(), line.split("\t")))));
        }
    }

    private static Answer answer(Host host, String[] request) {
        HostSession session = host.session(request[0] + "-chat")
                .confinedTo(request[0])
                .acceptingDeliveries()
                .open();
        if (request[1].equals("turn")) {
            String context = session.step(request[2]).text();
            session.endTurn(request[2], "Noted");
            return new Answer(true, context);
        }
        ToolResult result = session.call(request[1], request[2]);
        return new Answer(result instanceof ToolResult.Success, result.text());
    }
}
