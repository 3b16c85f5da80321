package dev.gearloop.memory.working;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GoalsTest extends MemoryFixture {
    @BeforeEach
    void workOnSomething() {
        main.value("memory_working", Map.of("text", "Port the parser"));
        main.value("memory_working", Map.of("text", "Port the lexer"));
        main.endTurn("The lexer chokes on heredocs", "I see");
    }

    @Test
    void nextSessionStartsWithTheLatestGoalAndActivity() {
        assertThat(session(stub, "next").start())
                .contains("goal: Port the lexer", "chokes on heredocs")
                .doesNotContain("parser");
    }

    @Test
    void clearingEndsTheGoalAndTheActivity() {
        assertThat(main.call("memory_working", Map.of("action", "clear")).text())
                .isEqualTo("No goal is set.");
        assertThat(session(stub, "later").start()).isEmpty();
    }

    @Test
    void goalHoldsAfterAClearingByAClockThatWasFast() {
        stub.clock().advance(Duration.ofDays(1));
        main.value("memory_working", Map.of("action", "clear"));
        stub.clock().advance(Duration.ofHours(-23));
        main.value("memory_working", Map.of("text", "Port the linker"));
        stub.clock().advance(Duration.ofMinutes(1));
        main.endTurn("The linker drops weak symbols", "I see");

        assertThat(main.call("memory_working", "{}").text()).contains("Port the linker", "weak symbols");
    }
}
