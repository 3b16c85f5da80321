package dev.gearloop.memory.erase.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepetitionTest extends MemoryFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The vault code is 7741        | I said: THE VAULT CODE IS 7741!           | true
            The vault code is 7741        | Noted, code 7741                          | true
            The vault code is 7741        | What is the vault code?                   | false
            The vault code is 7741        | The vault code is 77412                   | false
            The vault code is 7741        | Order 7741 has shipped                    | false
            The vault opens with zebra771 | zebra771, if you must know                | true
            Is seeing a therapist weekly  | So you see your therapist weekly?         | true
            Is seeing a therapist weekly  | The weekly report is late                 | false
            Billing runs on postgres16    | Is postgres16 out yet?                    | false
            保险箱的密码在抽屉里          | 你说过保险箱的密码在抽屉里。              | true
            """)
    void textRepeatsAnEntryOnlyIfItGivesItAway(String entry, String said, boolean repeats) {
        String id = remember(main, entry);
        main.endTurn(said, "");

        assertThat(texts(main.value("memory_erase", Map.of("id", id)).path("entries"))
                        .contains(said))
                .isEqualTo(repeats);
    }

    @Test
    void shortReplyDoesNotTakeItsLikesWithIt() {
        main.endTurn("Yes, thanks", "");
        session(stub, "other").endTurn("Yes, thanks", "");

        assertThat(main.value("memory_erase", Map.of("id", idOf("thanks")))
                        .path("count")
                        .asInt())
                .isOne();
    }
}
