package dev.gearloop.stub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.ModelService;
import dev.gearloop.api.Panel;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolUse;
import dev.gearloop.api.TurnEnd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each check of the contract fails for a plugin that deserves it. */
class PluginContractTest {
    private static final String OBJECT = "{\"type\":\"object\"}";

    @TempDir
    Path folder;

    record Tree(Map<String, Tree> children) {}

    private record Factory(Function<PluginContext, Plugin> maker) implements PluginFactory {
        @Override
        public String id() {
            return "bad";
        }

        @Override
        public Plugin create(PluginContext context) {
            return maker.apply(context);
        }
    }

    private static PluginContract contract(StubHarness.Builder stub) {
        return new PluginContract() {
            @Override
            protected StubHarness stub() {
                return stub.build();
            }

            @Override
            Duration waitLimit() {
                return Duration.ofSeconds(2);
            }
        };
    }

    private static PluginContract contract(Function<PluginContext, Plugin> maker) {
        return contract(StubHarness.builder().plugin(new Factory(maker)));
    }

    private static Plugin offering(Tool<?, ?>... tools) {
        return new Plugin() {
            @Override
            public List<Tool<?, ?>> tools() {
                return List.of(tools);
            }
        };
    }

    private static Tool<?, ?> tool(String name, String input, String output) {
        return Tool.builder(name, input, output)
                .description("A tool.")
                .handler((in, call) -> in)
                .build();
    }

    private static void assertFails(ThrowableAssert.ThrowingCallable check, String reason) {
        assertThatThrownBy(check).isInstanceOf(AssertionError.class).hasMessageContaining(reason);
    }

    @AfterEach
    void forgetTheFault() {
        System.clearProperty(LeakyPlugin.FAULT);
        System.getProperties().remove(LeakyPlugin.LEAK);
    }

    @Test
    void stubWithoutAPluginFails() {
        assertFails(contract(StubHarness.builder())::loadsWithWellFormedNames, "no plugin");
    }

    @Test
    void namesThatDifferOnlyInCaseFail() {
        PluginContract contract =
                contract(context -> offering(tool("run", OBJECT, OBJECT), tool("Run", OBJECT, OBJECT)));
        assertFails(contract::loadsWithWellFormedNames, "letter case");
    }

    @Test
    void problemWhileLoadingFails() {
        StubHarness.Builder stub =
                StubHarness.builder().plugin(new Factory(context -> offering())).setting("bda.size", "1");
        assertFails(contract(stub)::loadsWithWellFormedNames, "unknown plugin 'bda'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "properties":{"a":{"type":"text"}}                  | not valid JSON Schema
            "properties":{"a":{"pattern":"("}}                  | cannot be compiled
            "required":["a"],"additionalProperties":false       | requires "a" and does not allow it
            """)
    void unusableInputSchemaFails(String keywords, String reason) {
        Tool<?, ?> tool = tool("run", "{\"type\":\"object\"," + keywords + "}", OBJECT);
        assertFails(contract(context -> offering(tool))::schemasAreUsable, reason);
    }

    @Test
    void unusableOutputSchemaFails() {
        Tool<?, ?> tool = tool("run", OBJECT, "{\"type\":\"object\",\"required\":\"a\"}");
        assertFails(contract(context -> offering(tool))::schemasAreUsable, "The output schema of run");
    }

    @Test
    void oddDefaultOrExampleIsNoFault() {
        Tool<?, ?> tool = tool(
                "run",
                "{\"type\":\"object\",\"properties\":{\"a\":{\"minimum\":1,\"default\":0,\"examples\":3}}}",
                OBJECT);
        assertThatCode(contract(context -> offering(tool))::schemasAreUsable).doesNotThrowAnyException();
    }

    @Test
    void recordWithoutASchemaFails() {
        Tool<?, ?> tool = Tool.builder("run", Tree.class, Tree.class)
                .description("A tool.")
                .handler((in, call) -> in)
                .build();
        assertFails(contract(context -> offering(tool))::schemasAreUsable, "schema of run is unusable");
    }

    @Test
    void panelThatThrowsFails() {
        Tool<?, ?> tool = Tool.builder("show", OBJECT, OBJECT)
                .description("Shows.")
                .readOnly()
                .handler((in, call) -> {
                    throw new IOException("no data");
                })
                .build();
        PluginContract contract = contract(context -> new Plugin() {
            @Override
            public List<Tool<?, ?>> tools() {
                return List.of(tool);
            }

            @Override
            public List<Panel> panels() {
                return List.of(new Panel("Data", "show"));
            }
        });
        assertFails(contract::panelsAnswer, "no data");
    }

    @Test
    void hookThatNeedsAnOptionalServiceFails() {
        PluginContract contract = contract(context -> new Plugin() {
            @Override
            public void onIdleTick(IdleTick tick) {
                context.service(ModelService.class).orElseThrow().routes();
            }
        });
        assertFails(contract::hooksRunWithoutOptionalServices, "onIdleTick failed");
    }

    @Test
    void toolsThatChangeWithARestartFail() {
        AtomicInteger starts = new AtomicInteger();
        PluginContract contract = contract(context -> offering(tool("run" + starts.incrementAndGet(), OBJECT, OBJECT)));
        assertFails(contract::restartsOnItsOwnData, "changed with a restart");
    }

    @Test
    void hookThatTripsOverItsOwnDataFails() {
        PluginContract contract = contract(context -> new Plugin() {
            @Override
            public void onTurnEnd(TurnEnd end) {
                try {
                    Files.createFile(context.dataFolder().resolve("state"));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
        assertFails(contract::restartsOnItsOwnData, "FileAlreadyExistsException");
    }

    @Test
    void threadThatOutlivesCloseFails() {
        Semaphore release = new Semaphore(0);
        PluginContract contract = contract(context -> {
            new Thread(release::acquireUninterruptibly, "leaked").start();
            return offering();
        });
        assertFails(contract::closesWithoutLeavingThreads, "leaked");
        release.release();
    }

    @Test
    void ownHttpClientFailsWithTheRemedy() {
        List<HttpClient> held = new ArrayList<>();
        PluginContract contract = contract(context -> {
            held.add(HttpClient.newHttpClient());
            return offering();
        });
        assertFails(contract::closesWithoutLeavingThreads, "context.httpClient()");
        assertThat(held).isNotEmpty();
    }

    @Test
    void borrowedHttpClientPasses() {
        List<HttpClient> held = new ArrayList<>();
        PluginContract contract = contract(context -> {
            held.add(context.httpClient());
            return offering();
        });
        assertThatCode(contract::closesWithoutLeavingThreads).doesNotThrowAnyException();
        assertThat(held).isNotEmpty();
    }

    @Test
    void hookThatKnowsOnlyItsOwnArgumentsFails() {
        PluginContract contract = contract(context -> new Plugin() {
            @Override
            public ToolDecision beforeTool(ToolUse use) {
                return ToolDecision.deny(use.arguments().required("command").asString());
            }
        });
        assertFails(contract::toolHooksBearAnUnknownTool, "beforeTool of bad");
    }

    @Test
    void interceptorThatDoesNotSaySoFails() {
        PluginContract contract = contract(context -> new Plugin() {
            @Override
            public ToolDecision beforeTool(ToolUse use) {
                return ToolDecision.pass();
            }
        });
        assertFails(contract::interceptorThatCannotStartLetsNothingThrough, "interceptsTools()");
    }

    @Test
    void closeThatThrowsFails() {
        PluginContract contract = contract(context -> new Plugin() {
            @Override
            public void close() {
                throw new IllegalStateException("still busy");
            }
        });
        assertFails(contract::closesWithoutLeavingThreads, "still busy");
    }

    @Test
    void classLoaderInASharedCacheFails() throws IOException {
        System.setProperty(LeakyPlugin.FAULT, "shared cache");
        assertFails(
                contract(StubHarness.builder().jar(LeakyPlugin.jarIn(folder)))::releasesItsClassLoader,
                "keeps the class loader alive");
    }

    @Test
    void classLoaderThatCannotBeFoundFails() throws IOException {
        System.setProperty(LeakyPlugin.FAULT, "hidden loader");
        assertFails(
                contract(StubHarness.builder().jar(LeakyPlugin.jarIn(folder)))::releasesItsClassLoader,
                "cannot be found");
    }

    @Test
    void sameJarWithoutAFaultReleasesItsClassLoader() throws IOException {
        assertThatCode(contract(StubHarness.builder().jar(LeakyPlugin.jarIn(folder)))::releasesItsClassLoader)
                .doesNotThrowAnyException();
    }

    @Test
    void classLoaderCheckIsSkippedRatherThanPassedWithoutAJar() {
        assertThatThrownBy(contract(context -> offering())::releasesItsClassLoader)
                .isInstanceOf(org.opentest4j.TestAbortedException.class);
    }
}
