package dev.gearloop.stub;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.SessionEnd;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.Turn;
import dev.gearloop.api.TurnEnd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class StubSessionTest {
    private record Factory(Function<PluginContext, Plugin> maker) implements PluginFactory {
        @Override
        public String id() {
            return "sample";
        }

        @Override
        public Plugin create(PluginContext context) {
            return maker.apply(context);
        }
    }

    @Test
    void endedTurnIsInTheSavedSessionWhenItsHookRuns() {
        List<Turn> saved = new CopyOnWriteArrayList<>();
        try (StubHarness stub = StubHarness.of(new Factory(context -> new Plugin() {
            @Override
            public void onTurnEnd(TurnEnd end) {
                try {
                    saved.addAll(context.service(SessionService.class)
                            .orElseThrow()
                            .read(end.session().id())
                            .orElseThrow()
                            .turns());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }))) {
            stub.model().replies("Hello to you");

            stub.main().say("Hello");

            assertThat(saved)
                    .singleElement()
                    .satisfies(turn -> assertThat(turn.messages()).hasSize(2));
        }
    }

    @Test
    void sessionEndsOnceWhenItIsStoppedOrTheHarnessCloses() {
        List<String> ended = new CopyOnWriteArrayList<>();
        try (StubHarness stub = StubHarness.of(new Factory(context -> new Plugin() {
            @Override
            public void onSessionEnd(SessionEnd end) {
                ended.add(end.session().id());
            }
        }))) {
            stub.session("stopped").start();
            stub.session("left").start();

            stub.session("stopped").stop();
        }

        assertThat(ended).containsExactly("stopped", "left");
    }
}
