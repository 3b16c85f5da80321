package dev.gearloop.host.internal.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.Turn;
import dev.gearloop.api.TurnEnd;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.HostSession;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HookDispatcherTest extends HostFixture {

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
    void tickGoesRoundEveryPluginAgainWhileOneAsksForThat() {
        List<String> calls = new CopyOnWriteArrayList<>();
        Plugin slicing = new Plugin() {
            @Override
            public void onIdleTick(IdleTick tick) {
                calls.add("slice");
                if (calls.size() == 1) {
                    tick.requestAnother();
                }
            }
        };
        Plugin other = new Plugin() {
            @Override
            public void onIdleTick(IdleTick tick) {
                calls.add("other");
            }
        };

        start(builder().manual().plugin(plugin("a", slicing)).plugin(plugin("b", other)))
                .tick();

        assertThat(calls).containsExactly("slice", "other", "slice", "other");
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

    @Test
    void turnEndsAlthoughItsThreadWasInterrupted() {
        List<Retention> ended = new CopyOnWriteArrayList<>();
        Host host = start(builder().plugin(plugin("listener", new Plugin() {
            @Override
            public void onTurnEnd(TurnEnd end) {
                ended.add(end.session().provenance().retention());
            }
        })));

        Thread.currentThread().interrupt();
        host.session("main").open().endTurn("Hello", "");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ended).containsExactly(Retention.SYNCED);
    }
}
