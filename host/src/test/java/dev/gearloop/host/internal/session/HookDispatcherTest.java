package dev.gearloop.host.internal.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.Turn;
import dev.gearloop.api.TurnEnd;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.HostSession;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.IntNode;

class HookDispatcherTest extends HostFixture {
    private static PluginFactory stepping(String id, Function<Step, StepResult> hook) {
        return plugin(id, new Plugin() {
            @Override
            public StepResult onStep(Step step) {
                return hook.apply(step);
            }
        });
    }

    @Test
    void hooksRunInTheOrderOfTheirPluginsIds() {
        Host host = start(builder()
                .manual()
                .plugin(stepping("c", step -> StepResult.of("key", "last")))
                .plugin(stepping("a", step -> StepResult.of("key", "first"))));
        assertThat(host.session("main").open().step("hi").text()).isEqualTo("first\n\nlast");
    }

    @Test
    void hookThatHangsIsReportedAndSkipped() {
        Semaphore release = new Semaphore(0);
        PluginFactory hanging = stepping("b", step -> {
            release.acquireUninterruptibly();
            return StepResult.none();
        });
        Host host = start(builder()
                .manual()
                .hookTimeLimit(Duration.ofMillis(500))
                .plugin(hanging)
                .plugin(stepping("c", step -> StepResult.of("key", "last"))));

        assertThat(host.session("main").open().step("hi").text()).isEqualTo("last");
        assertThat(problems).singleElement().asString().contains("Plugin b", "onStep");
        release.release();
    }

    @Test
    void itemThatDoesNotFitIsLeftOutWhole() {
        List<ContextItem> items = List.of(new ContextItem("big", "x".repeat(50)), new ContextItem("small", "fits"));
        Host host = start(builder().manual().plugin(stepping("a", step -> StepResult.of(items))));
        assertThat(host.session("main").stepBudget(20).open().step("hi").text()).isEqualTo("fits");
    }

    @Test
    void itemIsGivenOnceUntilCompaction() {
        Host host = start(builder().manual().plugin(stepping("a", step -> StepResult.of("key", "text"))));
        Supplier<HostSession> reopened = () ->
                host.session("main").contextRecord(home.resolve("record.json")).open();

        assertThat(reopened.get().step("hi").text()).isEqualTo("text");
        assertThat(reopened.get().step("hi").items()).isEmpty();
        reopened.get().compacted();
        assertThat(reopened.get().step("hi").text()).isEqualTo("text");
    }

    @Test
    void idleWorkNeitherOverlapsNorDelaysAStep() {
        Semaphore release = new Semaphore(0);
        AtomicInteger begun = new AtomicInteger();
        Host host = start(builder().manual().plugin(plugin("a", new Plugin() {
            @Override
            public void onIdleTick(IdleTick tick) {
                begun.incrementAndGet();
                release.acquireUninterruptibly();
            }

            @Override
            public StepResult onStep(Step step) {
                return StepResult.of("key", "ticks begun: " + begun);
            }
        })));
        List<Thread> ticks = List.of(new Thread(host::tick), new Thread(host::tick));
        ticks.forEach(Thread::start);
        await().until(() ->
                begun.get() > 0 && ticks.stream().anyMatch(thread -> thread.getState() == Thread.State.BLOCKED));
        assertThat(host.session("main").open().step("hi").text()).isEqualTo("ticks begun: 1");
        release.release(2);
        await().until(() -> begun.get() == 2);
    }

    @Test
    void dataOfADeliveredItemComesBackAfterTheSessionIsReopened() {
        List<List<JsonNode>> seen = new ArrayList<>();
        ContextItem fits = new ContextItem("small", "fits");
        ContextItem tooBig = new ContextItem("big", "x".repeat(50));
        Host host = start(builder().manual().plugin(stepping("a", step -> {
            seen.add(step.session().deliveredData());
            return StepResult.of(List.of(tooBig, fits))
                    .withData(tooBig, IntNode.valueOf(1))
                    .withData(fits, IntNode.valueOf(2));
        })));
        Supplier<HostSession> reopened = () -> host.session("main")
                .stepBudget(20)
                .contextRecord(home.resolve("record.json"))
                .open();

        reopened.get().step("one");
        reopened.get().step("two");

        assertThat(seen).containsExactly(List.of(), List.of(IntNode.valueOf(2)));
    }

    @Test
    void turnKnowsItsOrigin() {
        List<Turn.Origin> origins = new ArrayList<>();
        Host host = start(builder().plugin(plugin("listener", new Plugin() {
            @Override
            public void onTurnEnd(TurnEnd end) {
                origins.add(end.origin());
            }
        })));
        HostSession session = host.session("main").open();
        Turn typed = new Turn("1", List.of(new Turn.Message(Turn.Speaker.USER, "Hello", Instant.EPOCH)));

        session.endTurn(typed);
        session.endTurn(new Turn("2", List.of(new Turn.Message(Turn.Speaker.SCHEDULER, "Report", Instant.EPOCH))));
        host.session("helper").subagent().open().endTurn(typed, Turn.Origin.PERSON);
        session.endTurn(typed, Turn.Origin.HARNESS);

        assertThat(origins)
                .containsExactly(Turn.Origin.PERSON, Turn.Origin.SCHEDULE, Turn.Origin.SUBAGENT, Turn.Origin.HARNESS);
    }

    @Test
    void healthCheckThatThrowsIsAFailure() {
        Host host = start(builder().plugin(plugin("sick", new Plugin() {
            @Override
            public void onHealthCheck(HealthCheck check) {
                check.report(HealthCheck.Severity.OK, "The cache is warm");
                throw new ToolException("broken", "The server is gone");
            }
        })));

        assertThat(host.checkHealth())
                .extracting(finding -> finding.severity() + " " + finding.text())
                .containsExactly("OK The cache is warm", "FAILURE Plugin sick: The server is gone");
    }
}
