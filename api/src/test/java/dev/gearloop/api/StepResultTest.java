package dev.gearloop.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

class StepResultTest {
    private static final ContextItem ITEM = new ContextItem("key", "text");

    @Test
    void dataIsACopy() {
        ObjectNode data = JsonNodeFactory.instance.objectNode().put("a", 1);
        StepResult result = StepResult.of(List.of(ITEM)).withData(ITEM, data);
        data.put("a", 2);
        assertThat(result.data(ITEM).orElseThrow().path("a").asInt()).isEqualTo(1);
    }

    @Test
    void dataForAnotherItemIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StepResult.none().withData(ITEM, JsonNodeFactory.instance.objectNode()));
    }
}
