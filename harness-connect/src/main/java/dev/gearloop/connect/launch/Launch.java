package dev.gearloop.connect.launch;

import dev.gearloop.core.program.Program;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How another program starts this one, with the same home, Java and options. */
public record Launch(String launcher, List<String> options, Map<String, String> environment) {
    public static Launch of(Program program) {
        Map<String, String> environment = new TreeMap<>(
                Map.of("GEARLOOP_HOME", program.home().toString(), "JAVA_HOME", System.getProperty("java.home")));
        return new Launch(System.getProperty("gearloop.launcher", "gearloop"), program.options(), environment);
    }

    public List<String> arguments(String... words) {
        return Stream.concat(Stream.of(words), options.stream()).toList();
    }

    public List<String> command(String... words) {
        return Stream.concat(Stream.of(launcher), arguments(words).stream()).toList();
    }
}
