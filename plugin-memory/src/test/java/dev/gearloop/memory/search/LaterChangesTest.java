package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "with the model: {0}")
@ValueSource(booleans = {true, false})
class LaterChangesTest extends MemoryFixture {
    private static final String PORT = "The staging API listens on port 8081";
    private static final String MOVED = "we moved it to 9090, 8081 is dead on staging";

    @Parameter
    boolean embedded;

    @BeforeEach
    void start() {
        if (embedded) {
            addBundledModel();
        }
        stub.model().routes();
    }

    @Test
    void changeInPassingIsGivenFirst() {
        remember(main, PORT);
        converse(MOVED, "Understood.");
        stub.tick();

        assertThat(recalled("what port is the staging API on?")).containsExactly(MOVED, PORT);
    }

    @Test
    void changeThatARequestTakesForGrantedIsGivenFirst() {
        String request = "Can you update the README now that we moved the staging API to port 9090?";
        remember(main, PORT);
        converse(request, "Done.");
        stub.tick();

        assertThat(recalled("what port is the staging API on?")).containsExactly(request, PORT);
    }

    @Test
    void changeInARemarkAfterARequestIsGivenFirst() {
        String request = "can you update the runbook, the staging API now answers on 9090";
        remember(main, PORT);
        converse(request, "Done.");
        stub.tick();

        assertThat(recalled("what port is the staging API on?")).containsExactly(request, PORT);
    }

    @Test
    void guessAfterARequestChangesNothing() {
        remember(main, PORT);
        converse("can you check, the staging API port is 9090?", "No.");
        stub.tick();

        assertThat(recalled("what port is the staging API on?")).containsExactly(PORT);
    }

    @Test
    void searchWithRoomForOneHitGivesTheChange() {
        converse(PORT, "Understood.");
        converse(MOVED, "Understood.");
        stub.tick();

        assertThat(searchWith(Map.of("query", "staging API port", "limit", 1))).containsExactly(MOVED);
    }

    @Test
    void changeNeedsNoWordOfThePrompt() {
        converse("Mail is sent through SendGrid", "Noted.");
        converse("We moved from SendGrid to Postmark", "Noted.");
        stub.tick();

        assertThat(recalled("which provider sends our mail, is mail sent by us?"))
                .startsWith("We moved from SendGrid to Postmark");
    }

    @Test
    void changeNeedsNoWordThatAnnouncesIt() {
        remember(main, "The watchdog bites after 2 seconds");
        remember(main, "Pump motors are driven with 16 kHz");
        converse("don't assume 2 seconds for the watchdog, it has 8 so that an erase can finish", "Understood.");
        stub.tick();

        assertThat(recalled("when does the watchdog bite?")).first().asString().contains("it has 8");
    }

    @Test
    void factOfTheSamePatternOnAnotherSubjectIsNoChange() {
        remember(main, "Red Kite owns the checkout service");
        stub.clock().advance(Duration.ofMinutes(1));
        remember(main, "Blue Heron owns the search service");
        stub.tick();

        assertThat(recalled("who owns the checkout service?")).containsExactly("Red Kite owns the checkout service");
    }

    @Test
    void factOnTheSameSubjectWithAnotherVerbComesToo() {
        assumeTrue(embedded, "By words alone, the two have too little in common");
        remember(main, "Red Kite owns the checkout service");
        stub.clock().advance(Duration.ofMinutes(1));
        remember(main, "Blue Heron runs the checkout service");
        stub.tick();

        assertThat(recalled("who owns the checkout service?")).contains("Blue Heron runs the checkout service");
    }

    @Test
    void changeOfAChangeComesFirst() {
        remember(main, PORT);
        converse(MOVED, "Understood.");
        converse("scratch that, 9090 clashed on staging, it is 9191 now", "Understood.");
        stub.tick();

        assertThat(recalled("what port is the staging API on?"))
                .first()
                .asString()
                .contains("9191");
    }

    @Test
    void restatementCountsWithoutAnnouncingItself() {
        remember(main, PORT);
        converse("The staging API listens on port 9090", "Understood.");
        stub.tick();

        assertThat(recalled("what port is the staging API on?"))
                .first()
                .asString()
                .contains("9090");
    }

    @Test
    void entryThatReadsAlikeChangesNothing() {
        remember(main, PORT);
        stub.clock().advance(Duration.ofMinutes(1));
        remember(main, "The production API listens on port 443");
        stub.tick();

        assertThat(recalled("what port is the staging API on?")).startsWith(PORT);
    }

    @Test
    void questionChangesNothing() {
        remember(main, PORT);
        converse("has the staging API moved from 8081?", "No.");
        stub.tick();

        assertThat(recalled("what port is the staging API on?")).containsExactly(PORT);
    }

    @Test
    void searchPutsTheChangeInFront() {
        remember(main, PORT);
        converse(MOVED, "Understood.");
        stub.tick();

        assertThat(search(main, "API port")).startsWith(MOVED, PORT);
    }

    @Test
    void newNumberDoesNotChangeAFactThatAlreadyHasIt() {
        assumeFalse(embedded, "The model finds two texts with one number close");
        remember(main, "The seed script creates 40 customers");
        converse("marketing raised the voucher to 40 last week", "Understood.");
        stub.tick();

        assertThat(recalled("what does the seed script create?"))
                .containsExactly("The seed script creates 40 customers");
    }

    @Test
    void briefingNeverGivesTheOldAlone() {
        remember(main, PORT);
        converse(MOVED, "Understood.");
        workOnSomethingElse();
        stub.tick();

        assertThat(session(stub, "next").start()).containsSubsequence(MOVED, PORT);
    }

    @Test
    void correctionThatTheBriefingHadComesAgainWithWhatItCorrects() {
        converse("Our staging server listens on port 8443.", "Noted.");
        converse("the parser skips a row of the ledger", "Done.");
        converse("invoices need a footer with the tax number", "Done.");
        converse("btw we moved the staging server from port 8443 to 9443", "Noted.");
        StubSession next = session(stub, "next");
        assertThat(next.start()).contains("to 9443").doesNotContain("listens");

        assertThat(next.step("which port does the staging server listen on?"))
                .containsSubsequence("to 9443", "listens on port 8443");
    }
}
