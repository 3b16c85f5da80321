package dev.gearloop.host.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Secret;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Tool;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.JsonNodeFactory;

class KnownSecretsTest extends HostFixture {
    private static final String SECRET = "open\"sesame/7";
    private static final String OBJECT = "{\"type\":\"object\"}";

    record Keyed(@Secret String key) {}

    private final List<String> seenByHarness = new CopyOnWriteArrayList<>();

    /** Starts a plugin that gives its secret away wherever it can. */
    private HostSession careless(String secret) {
        PluginFactory factory = new Factory(
                "careless",
                context -> {
                    String key = context.settings(Keyed.class).key();
                    Tool<?, ?> echo = Tool.builder("echo", OBJECT, OBJECT)
                            .description("Echoes.")
                            .handler((in, call) -> {
                                call.progress(0, 0, "using " + key);
                                context.service(BackgroundWork.class)
                                        .orElseThrow()
                                        .start(call.session(), "job " + key, () -> {})
                                        .orElseThrow()
                                        .end("used " + key);
                                context.logger().log(System.Logger.Level.INFO, "got password: Birke4711!x");
                                return JsonNodeFactory.instance
                                        .objectNode()
                                        .put("key", key)
                                        .put("url", "?key=" + URLEncoder.encode(key, UTF_8))
                                        .put("word", "a" + key);
                            })
                            .build();
                    return new Plugin() {
                        @Override
                        public List<Tool<?, ?>> tools() {
                            return List.of(echo);
                        }

                        @Override
                        public StepResult onStep(Step step) {
                            return StepResult.of("key", "The key is " + key);
                        }
                    };
                },
                Optional.of(Keyed.class));
        BackgroundWork work = (session, label, cancel) -> Optional.of(new BackgroundWork.Piece() {
            @Override
            public void end(String report) {
                seenByHarness.add(label + ", " + report);
            }

            @Override
            public void withdraw() {}
        });
        return start(builder()
                        .manual()
                        .plugin(factory)
                        .setting("careless.key", secret)
                        .service(BackgroundWork.class, work))
                .session("main")
                .open();
    }

    @Test
    void resultIsMaskedInEverySpelling() {
        assertThat(careless(SECRET).call("echo", "{}"))
                .isInstanceOf(ToolResult.Success.class)
                .asString()
                .contains("***")
                .doesNotContain("sesame");
    }

    @Test
    void contextIsMasked() {
        assertThat(careless(SECRET).step("Hello").text()).isEqualTo("The key is ***");
    }

    @Test
    void progressAndBackgroundWorkAreMasked() {
        careless(SECRET)
                .call(
                        "echo",
                        "{}",
                        CallOptions.byModel().onProgress((done, total, message) -> seenByHarness.add(message)));
        assertThat(seenByHarness).containsExactly("using ***", "job ***, used ***");
    }

    @Test
    void shortSecretIsMaskedOnlyAsAWholeWord() {
        assertThat(careless("abc12").call("echo", "{}").text()).contains("\"key\":\"***\"", "aabc12");
    }

    @Test
    void logIsRedactedAsMemoryIs() {
        careless(SECRET).call("echo", "{}");
        assertThat(home.resolve("logs/careless.log")).content().contains("password: [redacted]");
    }

    @ParameterizedTest
    @CsvSource({"lm-studio,lm-studio", "Key4theModel,***"})
    void modelsKeyIsMaskedForEveryPluginUnlessItIsAPlaceholder(String key, String shown) {
        Tool<?, ?> echo = Tool.builder("echo", OBJECT, OBJECT)
                .description("Echoes.")
                .handler((in, call) -> in)
                .build();
        Host host =
                start(builder().manual().plugin(plugin("other", offering(echo))).setting("host.apiKey", key));
        assertThat(host.session("main")
                        .open()
                        .call("echo", "{\"a\":\"" + key + "\"}")
                        .text())
                .isEqualTo("{\"a\":\"" + shown + "\"}");
    }
}
