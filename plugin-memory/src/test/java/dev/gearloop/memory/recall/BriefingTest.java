package dev.gearloop.memory.recall;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BriefingTest extends MemoryFixture {
    private String briefing() {
        return session(stub, "next").start();
    }

    @Test
    void oldRuleComesBeforeNewerFacts() {
        remember(main, "We never deploy on Fridays");
        IntStream.range(0, 80).forEach(number -> {
            stub.clock().advance(Duration.ofSeconds(1));
            remember(main, "Service number " + number + " listens on its own port");
        });

        assertThat(briefing()).containsSubsequence("never deploy", "Service number");
    }

    @Test
    void preferenceThatWasOnlySaidIsIncluded() {
        converse("I prefer tabs over spaces in shell scripts", "Noted.");
        workOnSomethingElse();

        assertThat(briefing()).contains("prefer tabs");
    }

    @Test
    void itTellsWhereTheWorkStopped() {
        converse(
                "migrate the coupon tables to the new schema",
                "I moved two of the tables. The redemptions table still remains.");

        assertThat(briefing()).contains("migrate the coupon tables", "redemptions table still remains");
    }

    @Test
    void longMessageTakesOneLine() {
        converse("migrate the coupon tables to the new schema", "Done.");
        converse(
                IntStream.range(100, 200)
                        .mapToObj(number -> "The design gives crew " + number + " a mast.")
                        .collect(joining(" ")),
                "Done.");

        assertThat(briefing().lines().toList())
                .anyMatch(line -> line.contains("coupon tables"))
                .filteredOn(line -> line.contains("a mast"))
                .singleElement()
                .asString()
                .contains("crew 100");
    }

    @Test
    void chatterAndPastesAreLeftOut() {
        converse("migrate the coupon tables to the new schema", "Done.");
        converse(
                "java.lang.IllegalStateException: closed\n" + "    at shop.Cart.total(Cart.java:12)\n".repeat(40),
                "Done.");
        converse("thanks!", "You are welcome.");

        assertThat(briefing()).contains("coupon tables").doesNotContain("Cart.java", "thanks", "welcome");
    }

    @Test
    void smallTalkIsKnownByItsWordsBeforeItIsEmbedded() {
        main.endTurn("migrate the coupon tables to the new schema", "I moved two tables. The third still remains.");
        main.endTurn("haha what a fun weekend with the kids", "I bet they still talk about the boat.");

        assertThat(briefing()).contains("coupon tables", "third still remains").doesNotContain("weekend", "boat");
    }

    @Test
    void smallTalkIsKnownByItsMeaning() {
        addBundledModel();
        converse("the coupon import skips rows with a quoted comma", "Done.");
        converse("we went sailing on Sunday and I got sunburnt", "Ouch.");
        stub.tick();

        assertThat(briefing()).contains("coupon import").doesNotContain("sailing");
    }

    @Test
    void requestAboutEverydayThingsIsWork() {
        addBundledModel();
        converse("can you plan a birthday dinner for my family", "Done.");
        converse("we had a birthday lunch with my family", "Nice.");
        stub.tick();

        assertThat(briefing()).contains("birthday dinner").doesNotContain("birthday lunch");
    }

    @Test
    void everydayThingThatTheAssistantLookedIntoIsWork() {
        converse("the weather widget shows rain when it is sunny", "I updated the icon mapping.");

        assertThat(briefing()).contains("weather widget", "icon mapping");
    }

    @Test
    void closingThanksDoNotHideTheLastReport() {
        main.endTurn("migrate the coupon tables to the new schema", "I moved two tables. The third still remains.");
        main.endTurn("thanks", "You're welcome!");

        assertThat(briefing()).contains("third still remains");
    }

    @Test
    void closingThanksDoNotHideTheLastReportOnceEmbedded() {
        addBundledModel();
        main.endTurn("migrate the coupon tables to the new schema", "I moved two tables. The third still remains.");
        main.endTurn("thank you", "Any time. Let me know if you need more.");
        stub.tick();

        assertThat(briefing()).contains("third still remains");
    }

    @Test
    void workAfterThanksReplacesTheReport() {
        main.endTurn(
                "migrate the coupon tables to the new schema", "I moved two tables. The third still remains. Go on?");
        main.endTurn("ok thanks", "No problem, all three tables are in place.");

        assertThat(briefing()).contains("coupon tables").doesNotContain("still remains");
    }

    @Test
    void politeReplyDoesNotTurnSmallTalkIntoWork() {
        main.endTurn("migrate the coupon tables to the new schema", "I moved two tables. The third still remains.");
        main.endTurn("my sister's wedding was lovely this weekend", "That sounds wonderful! I hope you enjoyed it.");

        assertThat(briefing()).contains("third still remains").doesNotContain("wedding");
    }

    @Test
    void earlierReportDoesNotPassForTheLast() {
        main.endTurn("migrate the coupon tables to the new schema", "I moved two tables. The third still remains.");
        main.endTurn("go on", "All three tables are in the new schema.");

        assertThat(briefing()).contains("coupon tables").doesNotContain("still remains");
    }

    @Test
    void reportAfterAGoAheadTellsWhereTheWorkStopped() {
        main.endTurn("migrate the coupon tables to the new schema", "Shall I start with the small ones?");
        main.endTurn("thanks, go on", "I moved two tables. The third still remains.");

        assertThat(briefing()).contains("third still remains");
    }

    @Test
    void shortPasteIsLeftOut() {
        converse("migrate the coupon tables to the new schema", "Done.");
        converse("java.lang.IllegalStateException: closed\n    at shop.Cart.total(Cart.java:12)", "Done.");

        assertThat(briefing()).contains("coupon tables").doesNotContain("Cart.java");
    }

    @Test
    void firmRuleComesBeforeANewerFactThatOnlySoundsLikeOne() {
        remember(main, "No sleeps in tests");
        stub.clock().advance(Duration.ofDays(1));
        remember(main, "Only large stores have a door counter");

        assertThat(briefing()).containsSubsequence("No sleeps", "door counter");
    }

    @Test
    void repeatedRuleIsGivenOnce() {
        remember(main, "Always squash commits before merging");
        converse("always squash commits before merging", "Noted.");
        workOnSomethingElse();

        assertThat(briefing()).containsOnlyOnce("squash commits");
    }

    @Test
    void remarkOnAFactsSubjectIsNotGivenAsItsChange() {
        addBundledModel();
        remember(main, "The docs are hosted on Netlify");
        converse("now fix the typo in the docs", "Done.");
        workOnSomethingElse();
        stub.tick();

        assertThat(briefing()).contains("Netlify").doesNotContain("typo");
    }

    @Test
    void ruleComesWithTheMessageThatGaveItUp() {
        addBundledModel();
        converse("Always use npm in this repo, never yarn.", "Noted.");
        converse("we switched from npm to pnpm, so update the lockfile", "Done.");
        workOnSomethingElse();
        stub.tick();

        assertThat(briefing()).containsSubsequence("npm to pnpm", "Always use npm");
    }
}
