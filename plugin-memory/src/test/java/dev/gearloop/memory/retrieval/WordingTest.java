package dev.gearloop.memory.retrieval;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WordingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "which port is it on?",
                "hey what was the staging port",
                "can you look at the build",
                "does Vite run before or after the linter, I never remember",
                "is staging on port 9090 now",
                "does billing still run on the old host",
                "am I allowed to edit the schema",
                "¿Qué puerto usa?",
                "端口是多少？"
            })
    void questionStatesNothing(String text) {
        assertThat(Wording.of(text)).matches(Wording::asks).matches(wording -> !wording.statesSomething());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "We use Gradle, which is slow",
                "Use the next window. which is Wednesday now",
                "When the cache is cold it takes an hour"
            })
    void relativeClauseAsksNothing(String text) {
        assertThat(Wording.of(text).asks()).isFalse();
    }

    @Test
    void statementBeforeAQuestionIsKept() {
        assertThat(Wording.of("The port is 9090 these days, can you update the docs?")
                        .statements())
                .isEqualTo("The port is 9090 these days,");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Can you fix the link, since the wiki got renamed? | the wiki got renamed?",
                "could you check if it builds now that we moved to Gradle | we moved to Gradle",
                "Would you edit the script because the port is 7000? | the port is 7000?",
                "delete the old config, Postmark has our mail since May | Postmark has our mail since May",
                "what is left to do, now that we host the docs ourselves? | we host the docs ourselves?",
                "can you fix the link, since we moved the docs in May? | we moved the docs in May?",
                "can you fix the link since it's on Vercel now | it's on Vercel now",
                "can you update the readme, Buildkite replaced Jenkins | Buildkite replaced Jenkins",
                "can you fix the link since the docs moved last week? | the docs moved last week?",
                "what should I edit, given that the wiki is in Notion? | the wiki is in Notion?",
                "can you fix it when you can now that the docs are on Vercel? | the docs are on Vercel?",
                "fix the config, is that ok now that we must use pnpm? | we must use pnpm?",
                "can you edit the runbook, we're on Vercel now | we're on Vercel now",
                "can you fix the link - the docs moved to Vercel | - the docs moved to Vercel",
                "can you fix the link (the docs moved to Vercel) | (the docs moved to Vercel)",
                "can you update the runbook, billing now listens on 9090 | billing now listens on 9090",
                "can you edit the page, the shop closes at four | the shop closes at four",
                "add a note, backups land in the north bucket | backups land in the north bucket",
                "can you redo the chart, the launch slid and legal said no | the launch slid and legal said no",
                "can you fix the alert, the limit's 40 | the limit's 40",
                "delete the cron job as reports run from Airflow | reports run from Airflow",
                "which ports are open, bearing in mind staging sits behind the VPN | staging sits behind the VPN",
                "can you fix the config, yesterday we moved it | yesterday we moved it",
                "can you fix the config, as of Monday the port is 9090 | as of Monday the port is 9090",
                "can you fix the config, scheduled jobs are on Airflow | scheduled jobs are on Airflow",
                "can you fix the links, just moved them to Vercel | just moved them to Vercel",
                "can you time it, we switched to Postgres so it should be faster | we switched to Postgres so it should be faster",
                "We moved billing to 9090, can you verify? | We moved billing to 9090,",
                "can you check the script, we moved billing last week? | we moved billing last week?",
                "can you edit the page as I moved the backup to four | I moved the backup to four",
                "I manually changed the port to 9090, can you confirm? | I manually changed the port to 9090,",
                "can you redo it, we should always use UTC | we should always use UTC",
                "billing moved to 9090, update the docs? | billing moved to 9090,",
                "fix the test, it always failed on Windows | it always failed on Windows"
            })
    void whatARequestTakesForGrantedIsStated(String text, String stated) {
        assertThat(Wording.of(text).statements().strip()).isEqualTo(stated);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "is it failing because the port changed?",
                "can you check whether it fails because the port changed?",
                "can you look at it, maybe the port was changed",
                "which port is it, the old one was 8081?",
                "which files were touched since the last failed deploy?",
                "since when has the API moved to port 9090?",
                "can you check the port, has staging moved to 9090",
                "can you check the port, I suspect it was changed to 7070",
                "can you list the files that were changed, renamed or removed",
                "rerun the export, when the cache is cold",
                "can you add a button, with a rounded border",
                "why does the app crash when the user is removed?",
                "can you run the migration, once the database has moved to Postgres?",
                "can you check the config, then confirm the port was changed to 9090?",
                "can you check the build, did it fail because we moved it to Vite?",
                "can you help, I don't know where the mockups are hosted",
                "can you remind me, we deploy on Fridays or on Mondays?",
                "any new errors since yesterday that are about the cache?",
                "can you write a test, it must fail when the upload is over 50 MB?",
                "can you list the files, only the ones changed today",
                "can you draft the mail, with the prices updated",
                "is it true now that staging uses port 9090?",
                "can you fix the link - maybe the docs moved to Vercel",
                "can you look, is the port changed?",
                "can you check, the staging port is 9090",
                "can you check the config, the port is 9090 now?",
                "can you fix the script, the database moved to Postgres, right?",
                "can you tell me is it slow because we moved it",
                "billing moved to port 9090, didn't it",
                "the port is 9090 now, confirm?",
                "I thought we moved staging to port 9090, can you confirm?",
                "I think we moved staging to port 9090, can you check the config?",
                "we assumed it moved to port 9090, can you verify?",
                "can you sort the rows as I described in the ticket",
                "can you save the draft as I switch tabs",
                "considering a switch to Postgres, thoughts?",
                "can you write it as though we moved to Postgres",
                "the port is 9090 now, can you confirm that?",
                "can you reword it, the tone should be neutral now",
                "the port is 9090 now, or did I dream that?",
                "is the port 9090 now? I might be wrong about that",
                "if we moved to Postgres, what would break?",
                "can you list the tickets, sorted by date and assigned to me?",
                "can you add a flag, so that the port is 9090 now?",
                "can you export it as CSV files for the auditors",
                "can you fix the script, squash the commits, keys sorted"
            })
    void guessInAQuestionNeitherStatesNorAnnounces(String text) {
        assertThat(Wording.of(text).statesSomething()).isFalse();
        assertThat(Wording.of(text).announcesChange()).isFalse();
    }

    @Test
    void nowThatAnnouncesAChange() {
        assertThat(Wording.of("can you fix the link, now that the docs are on Vercel?")
                        .announcesChange())
                .isTrue();
        assertThat(Wording.of("can you fix the link, because the docs are on Vercel?")
                        .announcesChange())
                .isFalse();
    }

    @Test
    void objectionAnnouncesAChangeButStillOnlyAsks() {
        Wording objection = Wording.of("why does the FAQ say 40 when we lowered the limit to 30?");

        assertThat(objection.announcesChange()).isTrue();
        assertThat(objection.statesSomething()).isFalse();
    }

    @Test
    void changeInAQuestionAnnouncesNothing() {
        assertThat(Wording.of("we moved it to 9090").announcesChange()).isTrue();
        assertThat(Wording.of("have we moved it to 9090?").announcesChange()).isFalse();
    }

    @Test
    void reportInThePastTenseIsAFinding() {
        assertThat(Wording.of("The workers were killed by the export, which loaded every row.")
                        .reportsFinding())
                .isTrue();
        assertThat(Wording.of("A worker takes jobs from a queue.").reportsFinding())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Go 1.22 is the version we use",
                "List prices are stored in cents",
                "Open tickets live in Jira",
                "List view now uses React",
                "We moved the staging API to port 9090, so do it",
                "Am Montag haben wir den Server umgezogen",
                "Did some digging in the old logs",
                "Don't you ever push to main",
                "Look, we moved staging to port 9090",
                "had a problem with the old port",
                "is broken again after the deploy",
                "can you fix it? billing moved to 9090, so the probe might fail",
                "I think we must never log tokens, can you check the logger?",
                "The dashboard is on port 3000 can you open it?"
            })
    void statementThatLooksLikeAnOrderOrAQuestionStatesSomething(String text) {
        assertThat(Wording.of(text).statesSomething()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"check if the tests are green", "make sure tests are green", "list tickets that are open"})
    void orderStatesNothing(String text) {
        assertThat(Wording.of(text).statesSomething()).isFalse();
    }

    @Test
    void orderThatSetsANumberAnnouncesAChange() {
        assertThat(Wording.of("make the request timeout 60 seconds").announcesChange())
                .isTrue();
        assertThat(Wording.of("make the tests pass").announcesChange()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Never push unless tests pass.", "If tests fail never push.", "I think we must always squash."})
    void ruleAfterAQuestionIsKept(String rule) {
        assertThat(Wording.of("Can you fix the build? " + rule).statesRule()).isTrue();
    }

    @Test
    void banIsARuleAndADenialIsNot() {
        assertThat(Wording.of("No sleeps in tests").statesRuleAsFact()).isTrue();
        assertThat(Wording.of("No customers are in Norway yet").statesRuleAsFact())
                .isFalse();
    }

    @Test
    void requestBeforeAListAsks() {
        assertThat(Wording.of("Can you:\n- fix the probe\n- update the README").asks())
                .isTrue();
    }

    // Every entry is read this way when it is indexed, so one failure would stop every search.
    @Test
    void anyOrderOfWordsAndSignsCanBeRead() {
        List<String> parts = List.of("""
                can you|could you|check|confirm|tell me|is|does|do|isn't|had|it|that|the|we|we're|'s|no|or|so|also|ok|right\
                |now that|as|since|because|considering|if|maybe|why|which is|should|list|moved|ports|to|now|9090|端\
                |,|:|;|.|?|!|...|-|(|—|\n""".split("\\|", -1));
        Random random = new Random(1);
        for (int round = 0; round < 50_000; round++) {
            String text = random.ints(random.nextInt(8), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(joining(" "));

            assertThatCode(() -> {
                        Wording wording = Wording.of(text);
                        wording.requests();
                        wording.tellsOwnDeed();
                        wording.statesRuleAsFact();
                        wording.reportsWork();
                    })
                    .as(text)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void idiomIsNoRule() {
        assertThat(Wording.of("never mind, it works").statesRule()).isFalse();
    }

    @Test
    void remarkWithTheWordChangedDoesNotLookBack() {
        assertThat(Wording.of("that changed everything today").looksBack()).isFalse();
        assertThat(Wording.of("what changed today?").looksBack()).isTrue();
    }

    @Test
    void idiomDoesNotCancelARuleBesideIt() {
        assertThat(Wording.of("never mind the tests, we always deploy on Fridays")
                        .statesRule())
                .isTrue();
    }
}
