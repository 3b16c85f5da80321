package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the built program as real processes, in one home. */
record Gearloop(Path launcher, Path home, Path directory, Map<String, String> environment) {
    static final Path INSTALLATION = Path.of("target/gearloop").toAbsolutePath();
    static final JsonMapper JSON = JsonMapper.shared();

    record Run(int status, String out, String err) {
        JsonNode json() {
            return JSON.readTree(out);
        }
    }

    static Gearloop in(Path folder, String home) throws IOException {
        return new Gearloop(
                INSTALLATION.resolve("bin/gearloop"),
                folder.resolve(home),
                Files.createDirectories(folder.resolve("project")),
                Map.of("HOME", folder.toString()));
    }

    Gearloop with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Gearloop(launcher, home, directory, more);
    }

    ProcessBuilder command(String... arguments) {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of("sh", launcher.toString()), Stream.of(arguments))
                        .toList());
        builder.environment().keySet().removeIf(name -> name.startsWith("GEARLOOP_"));
        builder.environment().put("GEARLOOP_HOME", home.toString());
        builder.environment().putAll(environment);
        return builder.directory(directory.toFile());
    }

    Run run(String... arguments) throws Exception {
        return feed("", arguments);
    }

    Run feed(String input, String... arguments) throws Exception {
        return finish(command(arguments), input);
    }

    JsonNode value(String tool, Object arguments) throws Exception {
        Run run = run("call", tool, JSON.writeValueAsString(arguments), "--json");
        assertThat(run.status()).as(run.toString()).isZero();
        return run.json().path("value");
    }

    /** Returns the text of every entry, as often as the files hold it. */
    List<String> everyEntry() throws IOException {
        try (Stream<Path> files = Files.walk(home.resolve("memory"))) {
            List<String> texts = new ArrayList<>();
            for (Path file : files.filter(file -> file.toString().endsWith(".md") && !file.endsWith("workspace.md"))
                    .toList()) {
                Pattern.compile("(?m)^- `[\\d-]+` (?:\\*\\*\\w+:\\*\\* )?(.*) <!-- id=.* -->$")
                        .matcher(new String(Files.readAllBytes(file), UTF_8))
                        .results()
                        .forEach(entry -> texts.add(entry.group(1)));
            }
            return texts;
        }
    }

    static Run finish(ProcessBuilder builder, String input) throws Exception {
        Path streams = Files.createTempDirectory(Path.of("target"), "run");
        Process process = builder.redirectInput(
                        Files.writeString(streams.resolve("in"), input).toFile())
                .redirectOutput(streams.resolve("out").toFile())
                .redirectError(streams.resolve("err").toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("%s ends", builder.command())
                    .isTrue();
            return new Run(
                    process.exitValue(),
                    Files.readString(streams.resolve("out")),
                    Files.readString(streams.resolve("err")));
        } finally {
            process.destroyForcibly();
            PathUtils.deleteDirectory(streams);
        }
    }

    static String tool(Path directory, String... command) throws Exception {
        Run run = finish(
                new ProcessBuilder(command)
                        .directory(Files.createDirectories(directory).toFile()),
                "");
        assertThat(run.status()).as(run.toString()).isZero();
        return run.out();
    }
}
