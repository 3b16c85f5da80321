package dev.gearloop.taskformat;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronWordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 18 * * 5       | Fridays at 18:30
            0 9,17 * * 1-5    | Mondays to Fridays at 09:00 and 17:00
            0 9 * * 0,6       | Saturdays and Sundays at 09:00
            0 0 * * *         | daily at 00:00
            0 9 L * *         | the last day of the month at 09:00
            0 9 1,15,22 * *   | the 1st, 15th and 22nd of the month at 09:00
            0 9 * * 1#1       | the first Monday of the month at 09:00
            0 9 * 3 5L        | the last Friday in March at 09:00
            0 9 13 * 5        | the 13th of the month, and also Fridays at 09:00
            * * * * *         | every minute
            */15 9-17 * * 1-5 | every 15 minutes from 09:00 to 17:45, Mondays to Fridays
            0 */2 * * *       | every 2 hours
            30 * * 6-8 *      | every hour from 00:30 to 23:30, daily in June to August
            5,10 * * * *      | at 5 and 10 minutes past every hour
            0 9 * * MON       | by the cron rule 0 9 * * MON
            0 25 * * *        | by the cron rule 0 25 * * *
            """)
    void expressionIsSaidInWords(String expression, String words) {
        assertThat(CronWords.of(expression)).isEqualTo(words);
    }
}
