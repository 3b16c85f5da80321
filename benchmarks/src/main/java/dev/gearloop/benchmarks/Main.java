package dev.gearloop.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs one benchmark by name. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        String name = arguments.length == 0 ? "" : arguments[0];
        List<String> rest = Stream.of(arguments).skip(1).toList();
        switch (rest.isEmpty() && name.matches("retrieval|prompts") ? "" : name) {
            case "retrieval" -> Retrieval.run(Path.of(rest.get(0)));
            case "prompts" -> Prompts.run(Path.of(rest.get(0)));
            case "million" -> Million.run();
            case "replicas" ->
                Replicas.run(
                        rest.isEmpty()
                                ? List.of(100_000, 1_000_000)
                                : rest.stream().map(Integer::valueOf).toList());
            case "import" -> Imports.run();
            case "recall" -> RecallLatency.run();
            case "secrets" -> Secrets.run();
            case "peer" -> Peer.run();
            case "page" -> Page.run();
            case "tasks" -> TaskBackup.run();
            case "call" ->
                org.openjdk.jmh.Main.main(
                        Stream.concat(Stream.of("CallCost"), rest.stream()).toArray(String[]::new));
            default -> {
                System.err.println(
                        "Usage: benchmarks/run peer | page | call | recall | million | replicas [SIZE] | import | tasks | secrets | retrieval FOLDER | prompts SET");
                System.exit(2);
            }
        }
    }
}
