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
        switch (rest.isEmpty() && name.equals("retrieval") ? "" : name) {
            case "retrieval" -> Retrieval.run(Path.of(rest.get(0)));
            case "recall" -> RecallLatency.run();
            default -> {
                System.err.println("Usage: benchmarks/run retrieval DATA_FOLDER | recall");
                System.exit(2);
            }
        }
    }
}
