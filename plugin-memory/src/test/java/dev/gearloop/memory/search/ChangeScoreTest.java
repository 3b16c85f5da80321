package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ChangeScoreTest {
    @Test
    void valueOfTheSameKindCountsMoreThanAnotherNumber() {
        String old = "Sessions end after 20 minutes";

        assertThat(ChangeScore.forNumbers(old, "sessions last 45 min"))
                .isGreaterThan(ChangeScore.forNumbers(old, "we have 45 sessions"));
    }

    @Test
    void nameIsAValueAfterAnyWordOfItsSentence() {
        assertThat(ChangeScore.valuesIn("Logs go to AWS CloudWatch. Errors go to Sentry"))
                .isEqualTo("AWS CloudWatch Sentry");
    }

    @Test
    void numberCountsAgainstChangingAFactThatHasNone() {
        assertThat(ChangeScore.forNumbers("Tests use JUnit", "we have 45 tests"))
                .isNegative();
    }
}
