package dev.gearloop.distribution.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.Gearloop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SchemaChangesTest {
    private static final String RELEASED = """
            {"type":"object","required":["text"],"properties":{"text":{"type":"string"},"mode":{"enum":["a","b"]},
            "rows":{"type":"array","items":{"type":"object","properties":{"id":{"type":"integer"}}}}}}""";

    private static JsonNode json(String text) {
        return Gearloop.JSON.readTree(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "id"      | "key"           | tool.rows[].id is gone
            ["text"]  | ["text","mode"] | tool.mode has become required
            ["a","b"] | ["a"]           | tool.mode no longer takes b
            "integer" | "string"        | tool.rows[].id has changed its type
            """)
    void breakOfAnInputIsNamed(String before, String after, String expected) {
        assertThat(SchemaChanges.ofInput("tool", json(RELEASED), json(RELEASED.replace(before, after))))
                .containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "id"      | "key"    | tool.rows[].id is gone
            ["text"]  | []       | tool.text has become optional
            "integer" | "string" | tool.rows[].id has changed its type
            """)
    void breakOfAnOutputIsNamed(String before, String after, String expected) {
        assertThat(SchemaChanges.ofOutput("tool", json(RELEASED), json(RELEASED.replace(before, after))))
                .containsExactly(expected);
    }

    @Test
    void optionalAdditionIsNoBreak() {
        JsonNode today =
                json(RELEASED.replace("\"mode\":", "\"more\":{},\"mode\":").replace("\"b\"", "\"b\",\"c\""));

        assertThat(SchemaChanges.ofInput("tool", json(RELEASED), today)).isEmpty();
        assertThat(SchemaChanges.ofOutput("tool", json(RELEASED), today)).isEmpty();
    }
}
