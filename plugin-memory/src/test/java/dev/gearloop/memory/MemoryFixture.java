package dev.gearloop.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.embeddings.EmbeddingsPluginFactory;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The plugin on the stub, in homes that stand for machines or processes. */
public abstract class MemoryFixture {
    private final List<StubHarness> stubs = new ArrayList<>();
    private final List<PluginFactory> otherPlugins = new ArrayList<>();

    /** The variables that child processes get. A machine reads them when it starts. */
    public final Map<String, String> environment = new HashMap<>();

    @TempDir
    public Path folder;

    public StubHarness stub;
    public StubSession main;

    @BeforeEach
    public void startStub() throws IOException {
        folder = folder.toRealPath();
        stub = machine("home");
        main = session(stub, "main");
    }

    @AfterEach
    public void closeStubs() {
        stubs.forEach(StubHarness::close);
    }

    public StubHarness machine(String home, String... settings) {
        StubHarness.Builder builder = StubHarness.builder()
                .plugin(new MemoryPluginFactory())
                .home(folder.resolve(home))
                .host(host -> host.environment(environment));
        otherPlugins.forEach(builder::plugin);
        for (int index = 0; index < settings.length; index += 2) {
            builder.setting("memory." + settings[index], settings[index + 1]);
        }
        stubs.add(builder.build());
        return stubs.get(stubs.size() - 1);
    }

    /** Starts the home again, with one more plugin. */
    public void addPlugin(PluginFactory plugin) {
        stub.close();
        otherPlugins.add(plugin);
        stub = machine("home");
        main = session(stub, "main");
    }

    public void addBundledModel() {
        addPlugin(new EmbeddingsPluginFactory());
    }

    /** Plays a turn in a session of its own, a minute after the last. */
    public void converse(String prompt, String reply) {
        stub.clock().advance(Duration.ofMinutes(1));
        session(stub, UUID.randomUUID().toString()).endTurn(prompt, reply);
    }

    /** Makes sure that what was said before is no longer where the work stopped. */
    public void workOnSomethingElse() {
        for (String part : List.of("rows", "columns", "headers", "quotes", "dates")) {
            converse("the ledger parser skips some " + part, "Done.");
        }
    }

    /** Returns what is recalled for a prompt, without a briefing. */
    public List<String> recalled(String prompt) {
        return texts(main.value("memory_explain", Map.of("prompt", prompt)).path("entries"));
    }

    public StubSession session(StubHarness on, String id) {
        return on.session(id, folder.resolve("app"));
    }

    public StubSession in(Path directory) {
        return stub.session(directory.toString(), directory);
    }

    public static String remember(StubSession session, String text) {
        return session.value("memory_remember", Map.of("text", text)).path("id").asString();
    }

    public static String rememberGlobally(StubSession session, String text) {
        return session.value("memory_remember", Map.of("text", text, "scope", "global"))
                .path("id")
                .asString();
    }

    public static List<String> search(StubSession session, String query) {
        return texts(session.value("memory_search", Map.of("query", query, "limit", 200))
                .path("hits"));
    }

    public static List<String> texts(JsonNode entries) {
        return entries.valueStream().map(hit -> hit.path("text").asString()).toList();
    }

    public static Path facts(StubHarness on) {
        return on.home().resolve("memory/global/semantic.md");
    }

    public static void edit(Path file, String old, String replacement) throws IOException {
        assertThat(file).content(UTF_8).containsPattern(old);
        Files.writeString(file, Files.readString(file).replaceAll(old, replacement));
    }

    public Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    public static String everythingIn(Path top) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(top)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(file).append(new String(Files.readAllBytes(file), UTF_8));
            }
        }
        return all.toString();
    }

    public static String git(Path directory, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                        Stream.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"),
                        Stream.of(arguments))
                .toList());
        builder.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
        Process git = builder.directory(Files.createDirectories(directory).toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
        return output;
    }

    /** Calls {@code memory_search} with more than a query, and returns the texts. */
    public List<String> searchWith(Map<String, ?> arguments) {
        return texts(main.value("memory_search", arguments).path("hits"));
    }

    public List<String> semanticEntries() {
        return searchWith(Map.of("query", "", "layer", "semantic"));
    }

    public String idOf(String query) {
        return main.value("memory_search", Map.of("query", query))
                .at("/hits/0/id")
                .asString();
    }

    public String correct(String id, String text) {
        return main.value("memory_remember", Map.of("text", text, "supersedes", id))
                .path("id")
                .asString();
    }

    public JsonNode importFrom(Path path) {
        return main.value("memory_import", Map.of("path", path.toString()));
    }

    /** Imports, and returns what the caller is told, be it an error. */
    public String importText(Path path) {
        return main.call("memory_import", Map.of("path", path.toString())).text();
    }

    public String status() {
        return main.call("memory_status", "{}").text();
    }

    public void tickAfter(Duration time) {
        stub.advance(time);
        stub.tick();
    }

    public Path repository(String name) throws IOException, InterruptedException {
        Path root = folder.resolve(name);
        git(root, "init");
        git(root, "commit", "--allow-empty", "-m", "first");
        return root;
    }

    public Path repository(String name, String remote) throws IOException, InterruptedException {
        Path root = repository(name);
        git(root, "remote", "add", "origin", remote);
        return root;
    }

    /** Returns a real context in a home of its own, for a test that builds memory's parts itself. */
    public PluginContext pluginContext() {
        return pluginContext("probe");
    }

    public PluginContext pluginContext(String home) {
        AtomicReference<PluginContext> given = new AtomicReference<>();
        PluginFactory probe = new PluginFactory() {
            @Override
            public String id() {
                return "probe";
            }

            @Override
            public Plugin create(PluginContext context) {
                given.set(context);
                return new Plugin() {};
            }
        };
        StubHarness probed = StubHarness.builder()
                .plugin(probe)
                .home(folder.resolve(home))
                .host(host -> host.environment(environment))
                .build();
        stubs.add(probed);
        probed.host();
        return given.get();
    }
}
