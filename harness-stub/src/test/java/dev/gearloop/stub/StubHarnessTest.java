package dev.gearloop.stub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.host.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StubHarnessTest {
    private final Builds builds = new Builds();

    @RegisterExtension
    final StubHarness stub = StubHarness.of(builds);

    record Target(String name) {}

    private static final class Builds implements PluginFactory {
        final List<BackgroundWork.Piece> running = new CopyOnWriteArrayList<>();
        final List<Instant> ticks = new CopyOnWriteArrayList<>();
        volatile boolean broken;

        @Override
        public String id() {
            return "builds";
        }

        @Override
        public Plugin create(PluginContext context) {
            return new Plugin() {
                @Override
                public List<Tool<?, ?>> tools() {
                    return List.of(
                            Tool.builder("build", Target.class, Target.class)
                                    .description("Builds.")
                                    .handler((target, call) -> {
                                        context.service(BackgroundWork.class)
                                                .flatMap(work -> work.start(call.session(), target.name(), () -> {}))
                                                .ifPresent(running::add);
                                        return target;
                                    })
                                    .build(),
                            Tool.builder("publish", Target.class, Target.class)
                                    .description("Publishes.")
                                    .needsApproval()
                                    .handler((target, call) -> target)
                                    .build());
                }

                @Override
                public void onIdleTick(IdleTick tick) {
                    try {
                        if (broken) {
                            throw new IOException("no disk");
                        }
                        if (context.cadence("hourly", Duration.ofHours(1)).claim()) {
                            ticks.add(context.clock().instant());
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
            };
        }
    }

    @Nested
    class Contract extends PluginContract {
        @Override
        protected StubHarness stub() {
            return StubHarness.of(new Builds());
        }
    }

    @Test
    void authorCanDriveBackgroundWork() {
        stub.model().calls("build", new Target("docs")).replies("It runs").replies("It is built");
        assertThat(stub.main().say("Build the docs")).isEqualTo("It runs");
        assertThat(stub.main().waitingFor()).containsExactly("docs");
        builds.running.get(0).end("exit 0");
        stub.main().awaitIdle();
        stub.restart();
        assertThat(stub.main().replies()).containsExactly(List.of("It runs", "It is built"));
    }

    @Test
    void cadenceFollowsTheManualClockAcrossRestarts() {
        stub.tick();
        stub.advance(Duration.ofMinutes(59));
        stub.restart();
        stub.tick();
        stub.advance(Duration.ofMinutes(1));
        stub.tick();
        assertThat(builds.ticks)
                .containsExactly(Instant.parse("2027-01-04T09:00:00Z"), Instant.parse("2027-01-04T10:00:00Z"));
    }

    @Test
    void failingHookFailsTheTest() {
        builds.broken = true;
        assertThatThrownBy(stub::tick).isInstanceOf(AssertionError.class).hasMessageContaining("no disk");
    }

    @Test
    void requestBeyondTheScriptFailsTheTest() {
        assertThatThrownBy(() -> stub.main().say("Unscripted")).hasMessageContaining("script has ended");
    }

    @Test
    void failingCallFailsTheTestThatWantsItsValue() {
        assertThatThrownBy(() -> stub.main().value("build", Map.of())).hasMessageContaining("invalid_input");
    }

    @Test
    void pluginThatDoesNotLoadFailsTheTest() {
        assertThatThrownBy(() -> stub.restartWith("builds.nothing", "1")).hasMessageContaining("unknown setting");
    }

    @Test
    void callAsModelNeedsTheApprovalThatAPersonDoesNot() {
        assertThat(stub.main().callAsModel("publish", new Target("docs")).text())
                .contains("denied");
        assertThat(stub.main().call("publish", new Target("docs"))).isInstanceOf(ToolResult.Success.class);
    }
}
