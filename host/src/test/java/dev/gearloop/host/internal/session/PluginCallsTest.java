package dev.gearloop.host.internal.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolService;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class PluginCallsTest extends HostFixture {
    record Nothing() {}

    record Said(String text) {}

    private static Tool.Builder<Nothing, Said> inner() {
        return Tool.builder("inner", Nothing.class, Said.class)
                .description("Answers.")
                .handler((in, call) ->
                        new Said(call.session().id() + " " + call.session().isConfined()))
                .render((in, out) -> out.text());
    }

    private Host.Builder calling(String target, Tool<?, ?> inner, Duration limit) {
        PluginFactory outer = new Factory(
                "outer",
                context -> offering(Tool.builder("outer", Nothing.class, Said.class)
                        .description("Calls.")
                        .timeLimit(limit)
                        .handler((in, call) -> new Said(context.service(ToolService.class)
                                .orElseThrow()
                                .call(call.session(), target, new Nothing())
                                .orThrow()
                                .text()))
                        .render((in, out) -> out.text())
                        .build()),
                Optional.empty());
        return builder().manual().plugin(outer).plugin(plugin("inner", offering(inner)));
    }

    private Host.Builder calling(Tool<?, ?> inner) {
        return calling("inner", inner, Duration.ofMinutes(1));
    }

    @Test
    void callIsTheSameSessionsWithItsConfinement() {
        assertThat(start(calling(inner().build()))
                        .session("theirs")
                        .confinedTo("customer-1")
                        .open()
                        .call("outer", "{}")
                        .text())
                .isEqualTo("theirs true");
    }

    @Test
    void personsCallDoesNotApproveWhatThePluginCalls() {
        assertThat(start(calling(inner().needsApproval().build()))
                        .session("main")
                        .open()
                        .call("outer", "{}", CallOptions.byUser())
                        .text())
                .contains("denied", "inner needs");
    }

    @Test
    void toolForPeopleIsOutOfReach() {
        assertThat(start(calling(inner().uiOnly().build()))
                        .session("main")
                        .open()
                        .call("outer", "{}", CallOptions.byUser())
                        .text())
                .contains("unknown_tool");
    }

    @Test
    void waitForApprovalDoesNotCountAgainstTheCaller() {
        Host host = start(calling("inner", inner().needsApproval().build(), Duration.ofSeconds(2))
                .approver((session, tool, arguments) -> {
                    await().pollDelay(Duration.ofMillis(2_200)).until(() -> true);
                    return true;
                }));

        assertThat(call(host, "outer")).isEqualTo("main false");
    }

    @Test
    void cancellationReachesTheInnerCall() {
        Thread caller = Thread.currentThread();
        CompletableFuture<Boolean> sawCancellation = new CompletableFuture<>();
        Host host = start(calling(inner().handler((in, call) -> {
                    try {
                        caller.interrupt();
                        new CountDownLatch(1).await();
                        return new Said("");
                    } finally {
                        sawCancellation.complete(call.isCancelled());
                    }
                })
                .build()));

        assertThat(call(host, "outer")).contains("cancelled");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(sawCancellation.join()).isTrue();
    }

    @Test
    void endlessRecursionIsStopped() {
        assertThat(call(start(calling("outer", inner().build(), Duration.ofMinutes(1))), "outer"))
                .contains("too_deep");
    }
}
