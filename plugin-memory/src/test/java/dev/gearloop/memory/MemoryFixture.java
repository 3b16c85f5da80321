package dev.gearloop.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The plugin on the stub, in homes that stand for machines or processes. */
abstract class MemoryFixture {
    private final List<StubHarness> stubs = new ArrayList<>();

    @TempDir
    Path folder;

    StubHarness stub;
    StubSession main;

    @BeforeEach
    void startStub() throws IOException {
        folder = folder.toRealPath();
        stub = machine("home");
        main = session(stub, "main");
    }

    @AfterEach
    void closeStubs() {
        stubs.forEach(StubHarness::close);
    }

    StubHarness machine(String home, String... settings) {
        StubHarness.Builder builder =
                StubHarness.builder().plugin(new MemoryPluginFactory()).home(folder.resolve(home));
        for (int index = 0; index < settings.length; index += 2) {
            builder.setting("memory." + settings[index], settings[index + 1]);
        }
        stubs.add(builder.build());
        return stubs.get(stubs.size() - 1);
    }

    StubSession session(StubHarness on, String id) {
        return on.session(id, folder.resolve("app"));
    }

    StubSession in(Path directory) {
        return stub.session(directory.toString(), directory);
    }

    static String remember(StubSession session, String text) {
        return session.value("memory_remember", Map.of("text", text)).path("id").asString();
    }

    static String rememberGlobally(StubSession session, String text) {
        return session.value("memory_remember", Map.of("text", text, "scope", "global"))
                .path("id")
                .asString();
    }

    static List<String> search(StubSession session, String query) {
        return texts(session.value("memory_search", Map.of("query", query, "limit", 200))
                .path("hits"));
    }

    static List<String> texts(JsonNode entries) {
        return entries.valueStream().map(hit -> hit.path("text").asString()).toList();
    }

    static Path facts(StubHarness on) {
        return on.home().resolve("memory/global/semantic.md");
    }

    static void edit(Path file, String old, String replacement) throws IOException {
        assertThat(file).content(UTF_8).containsPattern(old);
        Files.writeString(file, Files.readString(file).replaceAll(old, replacement));
    }

    Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    static String everythingIn(Path top) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(top)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(file).append(new String(Files.readAllBytes(file), UTF_8));
            }
        }
        return all.toString();
    }

    static String git(Path directory, String... arguments) throws IOException, InterruptedException {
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
}
