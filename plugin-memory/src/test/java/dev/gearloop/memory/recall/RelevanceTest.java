package dev.gearloop.memory.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a prompt is given, with the bundled model. */
class RelevanceTest extends MemoryFixture {
    private static final String COMMITS = "A commit message is short, and begins with a verb";

    @BeforeEach
    void rememberATeamsFacts() {
        addBundledModel();
        stub.model().routes();
        Stream.of(
                        COMMITS,
                        "Customers pay by credit card or by bank transfer",
                        "The office closes at six on Fridays",
                        "The billing service listens on port 7001 in development",
                        "The billing service is owned by the payments team",
                        "The search service is owned by the discovery team",
                        "Images are resized by a worker called thumbs")
                .forEach(fact -> remember(main, fact));
        stub.tick();
    }

    @Test
    void paraphraseIsUnderstood() {
        assertThat(recalled("which payment methods can buyers use?"))
                .containsExactly("Customers pay by credit card or by bank transfer");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "write a short birthday message for my sister",
                "yes, go on",
                "thanks!",
                "good morning, how are you?",
                "what is the capital of Peru?",
                "Wie wird das Wetter morgen?"
            })
    void unrelatedPromptGetsNothing(String prompt) {
        converse("thanks, go on", "You are welcome.");
        converse("Die Rechnungen werden jeden Montag verschickt", "Gut.");
        stub.tick();

        assertThat(recalled(prompt)).isEmpty();
    }

    @Test
    void askingOftenDoesNotBuryTheAnswer() {
        String answer = "Our staging database is heron, on port 6543";
        converse(answer, "Noted.");
        for (int time = 0; time < 12; time++) {
            converse("Which port does the staging database use?", "Let me look.");
        }
        stub.tick();

        assertThat(recalled("Which port does the staging database use?")).containsExactly(answer);
    }

    @Test
    void findingIsMarkedAsTheAssistants() {
        converse(
                "why do we get 502s at night?",
                "Root cause: the 502s come from the NAT gateway, which drops idle connections.");
        converse("rename that variable", "Done.");
        stub.tick();

        StubSession next = session(stub, "next");
        next.start();

        assertThat(next.step("502s again, did we see this before?"))
                .contains("Assistant found: Root cause")
                .doesNotContain("at night");
    }

    @Test
    void assistantsGeneralKnowledgeIsNotRecalled() {
        converse("tell me about kettles", "Kettles heat water with a coil.");
        stub.tick();

        assertThat(recalled("do kettles use a lot of power?")).isEmpty();
    }

    @Test
    void followUpIsUnderstoodWithTheTurnBefore() {
        main.endTurn("which port does the billing service use?", "7001.");

        assertThat(recalled("and who owns it?"))
                .contains("The billing service is owned by the payments team")
                .noneMatch(text -> text.contains("discovery"));
    }

    @Test
    void answerToTheTurnBeforeDoesNotCrowdOutThatToTheFollowUp() {
        remember(main, "The billing service is written in Kotlin");
        stub.tick();
        main.endTurn("on which port does the billing service listen in development?", "7001.");

        assertThat(recalled("and what is it written in?")).contains("The billing service is written in Kotlin");
    }

    @Test
    void twoAnswersToTheTurnBeforeDoNotCrowdOutThatToTheFollowUp() {
        remember(main, "The billing service is written in Kotlin");
        remember(main, "In development, the billing service also listens on debug port 5005");
        stub.tick();
        main.endTurn("on which port does the billing service listen in development?", "7001.");

        assertThat(recalled("and what is it written in?")).contains("The billing service is written in Kotlin");
    }

    @Test
    void unrelatedFollowUpBringsNothingNewOnTheSubjectBefore() {
        main.endTurn("on which port does the billing service listen in development?", "7001.");

        assertThat(recalled("and is it raining outside?")).noneMatch(text -> text.contains("owned"));
    }

    @Test
    void goingOnAfterATurnGetsNothing() {
        main.endTurn("which port does the billing service use?", "7001.");

        assertThat(recalled("yes, go on")).isEmpty();
    }

    @Test
    void fewEntriesAreGivenEvenIfManyFit() {
        IntStream.range(0, 20).forEach(number -> remember(main, "The backup of shard " + number + " runs nightly"));
        stub.tick();

        assertThat(recalled("when do shard backups run?")).hasSizeBetween(1, 6);
    }

    @Test
    void newEntryIsRecalledBeforeItIsEmbedded() {
        remember(main, "The zeppelin hangar is in Tustin");

        assertThat(recalled("where is the zeppelin hangar?")).containsExactly("The zeppelin hangar is in Tustin");
    }

    @Test
    void reasonNamesWordsAndMeaning() {
        assertThat(main.call("memory_explain", Map.of("prompt", "how do I word a commit message?"))
                        .text())
                .contains(COMMITS, "% of the words", "% close in meaning");
    }

    @Test
    void emojiIsNotTakenForAScriptThatTheModelDoesNotKnow() {
        remember(main, "ผมไปโรงเรียนเมื่อวาน");
        stub.tick();

        assertThat(recalled("👍")).isEmpty();
    }
}
