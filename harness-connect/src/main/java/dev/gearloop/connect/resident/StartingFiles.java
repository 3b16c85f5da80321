package dev.gearloop.connect.resident;

import dev.gearloop.core.program.Program;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The state of the files that a host is made from: the program, the plugins' jars and the settings. */
record StartingFiles(Map<Path, FileStamp> stamps) {
    static StartingFiles of(Program program) throws IOException {
        Map<Path, FileStamp> stamps = new HashMap<>();
        Path installation = Program.installation().orElseThrow();
        // Every build and every release has a new launcher.
        for (Path file : List.of(
                program.home().resolve("config.json"),
                installation.resolve("bin/gearloop"),
                installation.resolve("lib"),
                installation.resolve("lib/dev.gearloop.harness-cli.jar"))) {
            stamps.put(file, FileStamp.withChangeTime(file));
        }
        for (Path folder : List.of(program.pluginsFolder(), installation.resolve("plugins"))) {
            if (Files.isDirectory(folder)) {
                try (Stream<Path> jars = Files.list(folder)) {
                    jars.forEach(jar -> stamps.put(jar, FileStamp.withChangeTime(jar)));
                }
            }
        }
        return new StartingFiles(stamps);
    }
}
