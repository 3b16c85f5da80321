package dev.gearloop.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import dev.gearloop.api.Turn;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.TokenCount;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds for every protocol. */
abstract class ProviderContract extends ProviderFixture {
    /** What each protocol's reasoning is signed with. Only the model "thinker" takes it. */
    static final String SIGNATURE = "c2lnbmVk";

    enum End {
        WHOLE,
        LIMIT,
        FILTERED,
        UNSAID,
        RATE_LIMIT
    }

    /** Returns a stream of text that costs 30 tokens in, 10 of them cached, and 5 out. */
    abstract HttpHandler reply(String text, End end);

    /** Returns a stream of signed reasoning and two calls of paint. */
    abstract HttpHandler paintsTwice();

    abstract HttpHandler contextFull();

    HttpHandler reply(String text) {
        return reply(text, End.WHOLE);
    }

    @Test
    void replyIsStreamedWithTheKeyFromTheUsualVariable() throws IOException {
        script.add(reply("Grüezi"));

        assertThat(say("Hello").text()).isEqualTo("Grüezi");
        assertThat(streamed).contains("Grüezi");
    }

    @Test
    void parallelCallsReturnTheirImagesAndTheReasoningIsSentBack() throws IOException {
        script.addAll(List.of(paintsTwice(), reply("Two dots")));

        assertThat(say("Paint").text()).isEqualTo("Two dots");
        assertThat(refusals).isEmpty();
        assertThat(StringUtils.countMatches(lastRequest().toString(), "AQID")).isEqualTo(2);
        assertThat(lastRequest().toString()).contains(SIGNATURE, "width,height");
    }

    @Test
    void reasoningIsSentBackAfterARestart() throws IOException {
        script.addAll(List.of(paintsTwice(), reply("Two dots"), reply("Welcome")));
        say("Paint");
        restart();

        assertThat(say("Thanks").text()).isEqualTo("Welcome");
        assertThat(refusals).isEmpty();
        assertThat(lastRequest().toString()).contains(SIGNATURE);
    }

    @Test
    void anotherModelIsNotSentTheReasoning() throws IOException {
        script.addAll(List.of(paintsTwice(), reply("Two dots"), reply("Welcome")));
        say("Paint");
        restart();
        settings.put("model", "other");

        assertThat(say("Thanks").text()).isEqualTo("Welcome");
        assertThat(refusals).isEmpty();
        assertThat(lastRequest().toString()).contains("width,height").doesNotContain(SIGNATURE);
    }

    @Test
    void reasoningThatIsRefusedIsLeftOutFromThenOn() throws IOException {
        script.addAll(List.of(
                paintsTwice(), reply("Two dots"), error(400, "Invalid signature"), reply("Welcome"), reply("Bye")));
        say("Paint");
        say("Thanks");

        assertThat(say("Bye").text()).isEqualTo("Bye");
        assertThat(lastRequest().toString()).doesNotContain(SIGNATURE);
    }

    @ParameterizedTest
    @CsvSource({"LIMIT, length limit", "FILTERED, filter|refused", "UNSAID, broke off"})
    void halfAReplyIsMarkedAndFailsWithItsReason(End end, String reason) throws IOException {
        script.add(reply("You should never", end));

        Conversation.Outcome outcome = say("May I?");

        assertThat(outcome.replied()).isFalse();
        assertThat(outcome.text()).containsPattern(reason);
        assertThat(conversation().transcript().turns().get(0).replies()).containsExactly("You should never [cut off]");
    }

    @Test
    void halfAReplyIsNotGivenToPluginsAsSaid() throws IOException {
        script.add(reply("You should never", End.LIMIT));
        say("May I?");

        assertThat(harness.sessions().read("main").orElseThrow().turns().get(0).messages())
                .extracting(Turn.Message::text)
                .containsExactly("May I?");
    }

    @Test
    void rateLimitInTheStreamIsTriedAgain() throws IOException {
        script.addAll(List.of(reply("You", End.RATE_LIMIT), reply("You may"), reply("Welcome")));

        assertThat(say("May I?").text()).isEqualTo("You may");
        assertThat(say("Thanks").replied()).isTrue();
        assertThat(lastRequest().toString()).doesNotContain("cut off");
    }

    @Test
    void fullContextIsCompactedAndTriedAgain() throws IOException {
        script.addAll(List.of(reply("long ".repeat(500)), contextFull(), reply("In short"), reply("Second answer")));
        say("First question");

        assertThat(say("Second question").text()).isEqualTo("Second answer");
        assertThat(lastRequest().toString())
                .contains("In short", "Second question")
                .doesNotContain("long long");
    }

    @Test
    void promptThatIsTooLongByItselfDoesNotSpoilTheNext() throws IOException {
        script.addAll(List.of(contextFull(), reply("Hello")));

        assertThat(say("long ".repeat(500)).text()).contains("Send a shorter message");
        assertThat(say("Hi").text()).isEqualTo("Hello");
        assertThat(lastRequest().toString()).doesNotContain("long long");
    }

    @Test
    void tokensAreCountedAcrossARestart() throws IOException {
        script.addAll(List.of(reply("One"), reply("Two")));
        say("First");
        restart();
        say("Second");

        assertThat(conversation().requests()).containsExactly(new TokenCount(30, 10, 5), new TokenCount(30, 10, 5));
    }

    @Test
    void eachPromptHasItsLocalTimeAndEarlierOnesKeepTheirs() throws IOException {
        script.addAll(List.of(reply("One"), reply("Two")));
        say("First");
        now = now.plus(Duration.ofDays(1));
        say("Second");

        assertThat(lastRequest().toString())
                .containsSubsequence(
                        "First",
                        "Tuesday 2027-01-05 00:30, Europe/Berlin (UTC+01:00)",
                        "Second",
                        "Wednesday 2027-01-06 00:30")
                .contains(home.toString());
    }

    @Test
    void extraBodyAddsFieldsToTheRequest() throws IOException {
        settings.put("extraBody", "{\"reasoning_effort\": \"none\"}");
        script.add(reply("One"));
        say("First");

        assertThat(lastRequest().path("reasoning_effort").asString()).isEqualTo("none");
    }

    @Test
    void missingKeyFailsAtOnceAndNamesTheVariable() throws IOException {
        environment.clear();
        settings.remove("baseUrl");
        // Should the check fail, the request must still not leave this machine.
        environment.put("ALL_PROXY", "localhost:" + server.getAddress().getPort());

        assertThat(say("Hello").text()).contains("has no key", keyVariable());
    }
}
