package dev.gearloop.host.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolEnd;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.api.ToolUse;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.Jars;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InterceptorsTest extends HostFixture {
    record Command(String text) {}

    private final List<String> ran = new CopyOnWriteArrayList<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final Tool<?, ?> run = Tool.builder("run", Command.class, Command.class)
            .description("Runs.")
            .handler((in, call) -> {
                ran.add(in.text());
                return in;
            })
            .render((in, out) -> "Ran " + out.text())
            .build();

    private static PluginFactory before(String id, Function<ToolUse, ToolDecision> hook) {
        return plugin(id, new Plugin() {
            @Override
            public ToolDecision beforeTool(ToolUse use) {
                return hook.apply(use);
            }
        });
    }

    private static PluginFactory after(Function<ToolOutcome, ToolOutcome> hook) {
        return plugin("after", new Plugin() {
            @Override
            public ToolOutcome afterTool(ToolEnd end) {
                return hook.apply(end.outcome());
            }
        });
    }

    private static ToolDecision append(ToolUse use, String suffix) {
        return ToolDecision.rewrite(Json.MAPPER
                .createObjectNode()
                .put("text", use.arguments().path("text").asString() + suffix));
    }

    private Host.Builder with(PluginFactory... interceptors) {
        Host.Builder builder = builder()
                .manual()
                .plugin(plugin("shell", offering(run)))
                .approver((session, tool, arguments) ->
                        asked.add(arguments.path("text").asString()));
        Stream.of(interceptors).forEach(builder::plugin);
        return builder;
    }

    private ToolResult call(Host.Builder builder, CallOptions options) {
        return start(builder).session("main").open().call("run", "{\"text\":\"ls\"}", options);
    }

    private String call(PluginFactory... interceptors) {
        return call(with(interceptors), CallOptions.byModel()).text();
    }

    @Test
    void denialStopsAPersonsCallToo() {
        assertThat(call(with(before("a", use -> ToolDecision.deny("Not here"))), CallOptions.byUser())
                        .text())
                .isEqualTo("Error (denied): Not here");
        assertThat(ran).isEmpty();
    }

    @Test
    void personApprovesWhatWillReallyRun() {
        call(before("a", use -> ToolDecision.ask("Sure?")), before("b", use -> append(use, " -l")));

        assertThat(asked).containsExactly("ls -l").isEqualTo(ran);
    }

    @Test
    void personIsAskedAboutTheirOwnCallOnlyIfItWasRewritten() {
        call(with(before("a", use -> ToolDecision.ask("Sure?"))), CallOptions.byUser());
        call(
                with(before("a", use -> ToolDecision.ask("Sure?")), before("b", use -> append(use, " -l"))),
                CallOptions.byUser());

        assertThat(asked).containsExactly("ls -l");
    }

    @Test
    void laterRewriteCannotSlipPastAnEarlierGuard() {
        PluginFactory guard = before(
                "a",
                use -> use.arguments().toString().contains("rm") ? ToolDecision.deny("No rm") : ToolDecision.pass());

        assertThat(call(guard, before("z", use -> append(use, "; rm")))).contains("No rm");
    }

    @Test
    void eachPluginRewritesOnce() {
        assertThat(call(before("a", use -> append(use, " a")), before("b", use -> append(use, " b"))))
                .isEqualTo("Ran ls a b");
    }

    @Test
    void invalidRewriteIsDeniedAndBlamed() {
        assertThat(call(before(
                        "a",
                        use -> ToolDecision.rewrite(
                                Json.MAPPER.createObjectNode().put("text", 3)))))
                .contains("denied", "Plugin a", "$.text");
    }

    @Test
    void guardThatThrowsLetsNothingThrough() {
        assertThat(call(before("a", use -> {
                    throw new IllegalStateException("no rules");
                })))
                .contains("denied", "no rules", "Fix that plugin");
        assertThat(ran).isEmpty();
    }

    @Test
    void guardThatHangsLetsNothingThrough() {
        Semaphore release = new Semaphore(0);
        Host.Builder builder = with(before("a", use -> {
                    release.acquireUninterruptibly();
                    return ToolDecision.pass();
                }))
                .hookTimeLimit(Duration.ofMillis(200));

        assertThat(call(builder, CallOptions.byModel()).text()).contains("denied", "longer than its limit");
        release.release();
        assertThat(ran).isEmpty();
    }

    @Test
    void guardThatCannotStartLetsNothingThrough() throws IOException {
        Jars.of(Jars.source("guard", "other", "\"\"", "public boolean interceptsTools() { return true; }")
                        .replace("{ return this; }", "{ throw new IllegalStateException(\"no rules\"); }"))
                .to(jar("guard.jar"));

        assertThat(call()).contains("denied", "no rules", "jar is removed");
    }

    @Test
    void guardWhoseJarBreaksLetsNothingThroughUntilItIsRemoved() throws IOException {
        Jars.of(Jars.source(
                        "guard",
                        "other",
                        "\"\"",
                        "public ToolDecision beforeTool(ToolUse use) { return ToolDecision.pass(); }"))
                .to(jar("guard-1.0.jar"));
        assertThat(call()).isEqualTo("Ran ls");
        Files.delete(jar("guard-1.0.jar"));
        Files.writeString(jar("guard-1.1.jar"), "cut off");

        assertThat(call()).contains("denied", "guard-1.1.jar");
        Files.delete(jar("guard-1.1.jar"));
        assertThat(call()).isEqualTo("Ran ls");
    }

    @Test
    void guardThatHasNeverLoadedLetsNothingThrough() throws IOException {
        Jars.of(Jars.source("guard", "other", "\"\"", "public boolean interceptsTools() { return true; }"))
                .with("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nGearloop-Api-Version: 9.0\n")
                .to(jar("guard.jar"));

        assertThat(call()).contains("denied", "guard.jar", "API 9.0");
    }

    @Test
    void brokenJarThatNeverGuardedStopsNothing() throws IOException {
        Files.writeString(Files.createDirectories(home.resolve("plugins")).resolve("other.jar"), "cut off");

        assertThat(call()).isEqualTo("Ran ls");
    }

    @Test
    void changedStringsReachEveryFaceOfTheResult() {
        ToolResult result = call(
                with(after(outcome -> outcome.mapStrings(text -> text.replace("ls", "**")))), CallOptions.byModel());

        assertThat(result.toString()).contains("Ran **").doesNotContain("ls");
    }

    @Test
    void invalidChangeWithholdsTheResult() {
        assertThat(call(after(outcome -> ToolOutcome.success(Json.MAPPER.createObjectNode(), "Fine"))))
                .contains("invalid_output", "Plugin after", "text");
    }

    @Test
    void afterToolThatThrowsWithholdsTheResult() {
        assertThat(call(after(outcome -> {
                    throw new IllegalStateException("no filter");
                })))
                .contains("withheld", "no filter")
                .doesNotContain("Ran ls");
    }

    @Test
    void harnesssOwnToolsAreInterceptedToo() {
        HostSession session = start(with(
                        before(
                                "a",
                                use -> use.pluginId().isEmpty()
                                        ? ToolDecision.ask(use.toolName())
                                        : ToolDecision.pass()),
                        after(outcome -> outcome.withText("Hidden"))))
                .session("main")
                .open();

        assertThat(session.beforeOwnTool("Bash", "{}")).hasToString("ASK: Bash");
        assertThat(session.afterOwnTool("Bash", "{}", ToolOutcome.failure("failed", "The key is 7741")))
                .hasToString("failed: Hidden");
    }
}
