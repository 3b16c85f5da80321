package dev.gearloop.memory.working;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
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
}
