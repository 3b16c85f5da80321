package dev.gearloop.connect.launch;

import static java.util.stream.Collectors.joining;

import dev.gearloop.core.program.Program;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How another program starts this one, with the same home and options. It names no Java, so that it outlives an upgrade:
 * the launcher finds one.
 */
public record Launch(String launcher, List<String> options, Map<String, String> environment) {

    public static Launch of(Program program) {
        return new Launch(
                System.getProperty("gearloop.launcher", "gearloop"),
                program.options(),
                Map.of("GEARLOOP_HOME", program.home().toString()));
    }

    public Launch with(String variable, String value) {
        Map<String, String> more = new TreeMap<>(environment);
        more.put(variable, value);
        return new Launch(launcher, options, more);
    }

    public List<String> arguments(String... words) {
        return Stream.concat(Stream.of(words), options.stream()).toList();
    }

    public List<String> command(String... words) {
        return Stream.concat(Stream.of(launcher), arguments(words).stream()).toList();
    }

    /** Returns a command with its variables, for a shell. */
    public String commandLine(String... words) {
        return Stream.concat(
                        environment.entrySet().stream()
                                .map(variable -> variable.getKey() + "=" + ShellWords.quoted(variable.getValue())),
                        command(words).stream().map(ShellWords::quoted))
                .collect(joining(" "));
    }
}
