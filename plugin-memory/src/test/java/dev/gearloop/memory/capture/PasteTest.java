package dev.gearloop.memory.capture;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PasteTest {
    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(joining("\n"));
    }

    static Stream<String> pastes() {
        return Stream.of(
                lines(400, n -> "2027-01-04 09:00:" + n + " INFO request " + n + " served"),
                lines(40, n -> "worker finished the item number " + n + " without any trouble"),
                lines(30, n -> "\tat shop.Cart" + (char) ('a' + n % 26) + ".add(Cart.java:" + n + ")"),
                "{\"rows\":[" + "[1,2],".repeat(2_000) + "]}");
    }

    @ParameterizedTest
    @MethodSource("pastes")
    void pasteIsCutAndWhatWasTypedAroundItStays(String paste) {
        assertThat(Paste.shortened("Why does the cart fail?\n" + paste + "\nIt began on Monday.")
                        .orElseThrow())
                .startsWith("Why does the cart fail?")
                .endsWith("It began on Monday.")
                .hasSizeLessThan(700);
    }

    @Test
    void longTypedListStaysWhole() {
        assertThat(Paste.shortened(lines(
                        60,
                        n -> (n + 1) + ". The shop must offer "
                                + (n % 2 == 0 ? "returns to every customer" : "gift wrap, but only in December"))))
                .isEmpty();
    }

    @Test
    void longProseStaysWhole() {
        assertThat(Paste.shortened("We met at nine, and talked about the move. ".repeat(200)))
                .isEmpty();
    }

    @Test
    void wordsBetweenTwoPastesStay() {
        String log = lines(30, n -> "09:00:" + n + " WARN pool is full");
        assertThat(Paste.shortened(log + "\nNever write to the replica\n" + log).orElseThrow())
                .contains("Never write to the replica");
    }
}
