package dev.gearloop.memory.working;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BarePasteTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\n  \"status\": 400\n}",
                "$ make release\nmake: *** [release] Error 2",
                "12:01:07 WARN pool exhausted\nError: the lock is held by another process",
                "Traceback (most recent call last):\n  File \"export.py\", line 42\nKeyError: 3",
                "id,total\n81,42.00"
            })
    void outputAloneIsAPaste(String message) {
        assertThat(BarePaste.matches(message)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Cart.total(Cart.java:12) throws",
                "the checkout fails with this\njava.lang.IllegalStateException: closed",
                "java.lang.IllegalStateException: closed\nwhy?",
                "fix:\n{\"status\": 400}",
                "Hello,\n\nplease move the 3 coupon tables to the new schema.\n\nThanks",
                "<task>\nMove the coupon tables: keep the ids.\n</task>",
                "the build fails with this error: missing symbol\nat Cart.java:12",
                "TODO\nOAuth login\nCSV export",
                "Почини API\nи обнови README",
                "## Task\n- add CSV export to /api/orders\n- use JWT",
                "Bug: login fails on old phones\nSteps: open /login",
                "这个为什么失败\njava.lang.IllegalStateException: closed"
            })
    void messageWithTheUsersOwnWordsIsNone(String message) {
        assertThat(BarePaste.matches(message)).isFalse();
    }
}
