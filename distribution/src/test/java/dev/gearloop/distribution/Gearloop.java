package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.connect.resident.ResidentFolder;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Runs the built program as real processes, in one home. */
public record Gearloop(Path launcher, Path home, Path directory, Map<String, String> environment) {
    public static final Path INSTALLATION = Path.of("target/gearloop").toAbsolutePath();
    public static final JsonMapper JSON = JsonMapper.shared();
    private static final String EMBEDDINGS = "GEARLOOP_EMBEDDINGS_ENABLED";

    public record Run(int status, String out, String err) {
        public JsonNode json() {
            return JSON.readTree(out);
        }
    }

    public static Gearloop in(Path folder, String home) throws IOException {
        return new Gearloop(
                INSTALLATION.resolve("bin/gearloop"),
                folder.resolve(home),
                Files.createDirectories(folder.resolve("project")),
                Map.of("HOME", folder.toString(), EMBEDDINGS, "false"));
    }

    /** Loading the embedding model doubles the time of a short process, so only the tests that ask for it do. */
    public Gearloop withEmbeddings() {
        Map<String, String> others = new HashMap<>(environment);
        others.remove(EMBEDDINGS);
        return new Gearloop(launcher, home, directory, others);
    }

    public Gearloop with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Gearloop(launcher, home, directory, more);
    }

    /** Returns the same home, run by the program of another installation. */
    public Gearloop installedIn(Path installation) {
        return new Gearloop(installation.resolve("bin/gearloop"), home, directory, environment);
    }

    /** Packs a test's plugin into a jar in the plugins folder, and returns the jar. */
    public Path install(Class<? extends PluginFactory> factory, String jarName) throws IOException {
        Path file = Files.createDirectories(home.resolve("plugins")).resolve(jarName);
        String folder = factory.getPackageName().replace('.', '/');
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file));
                DirectoryStream<Path> classes = Files.newDirectoryStream(
                        Path.of("target/test-classes", folder), factory.getSimpleName() + "{,$*}.class")) {
            for (Path code : classes) {
                jar.putNextEntry(new JarEntry(folder + "/" + code.getFileName()));
                Files.copy(code, jar);
            }
            jar.putNextEntry(new JarEntry("META-INF/services/" + PluginFactory.class.getName()));
            jar.write(factory.getName().getBytes(UTF_8));
        }
        return file;
    }

    public ProcessBuilder command(String... arguments) {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of("sh", launcher.toString()), Stream.of(arguments))
                        .toList());
        builder.environment().keySet().removeIf(name -> name.matches("(GEARLOOP|CLAUDE|CODEX|GEMINI|DSH|PI|XDG)_.*"));
        builder.environment().put("GEARLOOP_HOME", home.toString());
        builder.environment().putAll(environment);
        return builder.directory(directory.toFile());
    }

    public Run run(String... arguments) throws Exception {
        return feed("", arguments);
    }

    public Run feed(String input, String... arguments) throws Exception {
        return finish(command(arguments), input);
    }

    public JsonNode value(String tool, Object arguments) throws Exception {
        Run run = run("call", tool, JSON.writeValueAsString(arguments), "--json");
        assertThat(run.status()).as(run.toString()).isZero();
        return run.json().path("value");
    }

    /** Sends one hook event of the session {@code one}, unless the fields name another, and returns the output. */
    public JsonNode hook(String event, String... fields) throws Exception {
        ObjectNode json = JSON.createObjectNode()
                .put("hook_event_name", event)
                .put("session_id", "one")
                .put("cwd", directory.toString());
        for (int index = 0; index < fields.length; index += 2) {
            json.put(fields[index], fields[index + 1]);
        }
        // From another folder, so that only the event can name the workspace.
        Run run = finish(command("hook").directory(directory.getParent().toFile()), json.toString());
        assertThat(run.err()).isEmpty();
        return run.json();
    }

    /** Returns the home's resident host, if one runs. */
    public Optional<ProcessHandle> resident() throws IOException {
        return new ResidentFolder(home).process();
    }

    /** Ends the work that hooks have left in the background: a resident host, or the ticks of hooks that had none. */
    public void awaitTicks() throws IOException {
        new ResidentFolder(home).stop();
        String installation = launcher.getParent().getParent().toString();
        await().atMost(Duration.ofMinutes(2))
                .during(Duration.ofMillis(500))
                .until(() -> ProcessHandle.allProcesses()
                        .flatMap(process -> process.info().commandLine().stream())
                        .noneMatch(line -> line.contains(installation) && line.endsWith(" tick")));
    }

    /** Returns the text of every entry, as often as the files hold it. */
    public List<String> everyEntry() throws IOException {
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

    public static Run finish(ProcessBuilder builder, String input) throws Exception {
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
                    new String(Files.readAllBytes(streams.resolve("out")), UTF_8),
                    Files.readString(streams.resolve("err")));
        } finally {
            process.destroyForcibly();
            PathUtils.deleteDirectory(streams);
        }
    }

    public static String tool(Path directory, String... command) throws Exception {
        Run run = finish(
                new ProcessBuilder(command)
                        .directory(Files.createDirectories(directory).toFile()),
                "");
        assertThat(run.status()).as(run.toString()).isZero();
        return run.out();
    }
}
