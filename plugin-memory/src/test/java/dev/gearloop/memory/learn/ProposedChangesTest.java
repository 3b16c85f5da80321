package dev.gearloop.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProposedChangesTest {
    private static ProposedChanges read(String operation) {
        return ProposedChanges.read(
                "<think>{</think>Here: {\"operations\":[" + operation.replace('\'', '"') + "]} Done.",
                Set.of("turn"),
                Set.of("known"));
    }

    @Test
    void jsonIsFoundAmongOtherText() {
        assertThat(read("{'action':'add','text':' Tea ','from':['turn']}").operations())
                .extracting(ProposedChanges.Operation::text)
                .containsExactly("Tea");
    }

    @Test
    void droppedTurnsAreNoOperation() {
        assertThat(read("{'action':'drop','from':['turn']}").operations()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'action':'erase','replaces':['known']}",
                "{'action':'add','text':' '}",
                "{'action':'add','text':'a','from':['other']}",
                "{'action':'add','text':'a','replaces':['known']}",
                "{'action':'supersede','text':'a'}",
                "{'action':'supersede','text':'a','replaces':['unseen']}",
                "{broken"
            })
    void unsoundAnswerIsRefused(String operation) {
        assertThatIllegalArgumentException().isThrownBy(() -> read(operation)).withMessageStartingWith("its answer");
    }
}
