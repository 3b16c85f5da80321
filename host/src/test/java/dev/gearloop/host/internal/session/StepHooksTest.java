package dev.gearloop.host.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.HostSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.IntNode;

class StepHooksTest extends HostFixture {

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

    private List<Integer> lengths(Function<Step, Integer> first, int second) {
        Host host = start(builder()
                .manual()
                .plugin(stepping("a", step -> StepResult.of("key", "a".repeat(first.apply(step)))))
                .plugin(stepping("z", step -> StepResult.of("key", "z".repeat(second)))));
        return host.session("main").open().step("hi").items().stream()
                .map(item -> item.text().length())
                .toList();
    }

    @Test
    void itemThatIsLeftOutIsReportedOnce() {
        HostSession session = start(builder()
                        .manual()
                        .plugin(stepping("a", step -> StepResult.of("big", "x".repeat(9_000)))))
                .session("main")
                .open();

        session.step("one");
        session.step("two");

        assertThat(problems).singleElement().asString().contains("Plugin a", "'big'", "9000");
    }

    @Test
    void pluginThatFillsItsBudgetLeavesTheNextAShare() {
        assertThat(lengths(Step::budget, 1_500)).containsExactly(6_000, 1_500);
    }

    @Test
    void earlierPluginCannotCrowdALaterOneOut() {
        assertThat(lengths(step -> 7_900, 500)).containsExactly(500);
    }

    @Test
    void unusedShareGoesToWhoeverNeedsIt() {
        assertThat(lengths(step -> 7_000, 500)).containsExactly(7_000, 500);
    }

    @Test
    void itemThatHasLeftTheHistoryIsGivenAgain() {
        List<String> window = new ArrayList<>();
        HostSession session = start(builder().manual().plugin(stepping("a", step -> StepResult.of("key", "text"))))
                .session("main")
                .history(window::contains)
                .open();
        window.add(session.step("one").text());
        assertThat(session.step("two").items()).isEmpty();

        window.clear();

        assertThat(session.step("three").text()).isEqualTo("text");
    }
}
