package dev.gearloop.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class JsonTextTest {
    private static final JsonNode VALUE = Json.MAPPER.readTree("{\"a\":[1,\"x\"]}");

    static Stream<String> files() {
        return Stream.of(
                "{\"x\":1}",
                "{ \"x\": [true, null] }\n",
                "{\n\t\"x\": 1 // one, two\n}\n",
                "{\r\n    \"x\": \"a,}\",\r\n    /* last */\r\n}",
                "// top\n{\n  \"list\": [\n    2 // two\n  ],\n  \"in\": {\n    // nothing yet\n  }\n}\n");
    }

    @ParameterizedTest
    @MethodSource("files")
    void removingWhatWasSetLeavesEveryByte(String file) {
        JsonText changed = new JsonText(file).set(List.of("in", "ours"), VALUE);
        assertThat(changed.at(List.of("in", "ours"))).isEqualTo(VALUE);
        assertThat(changed.remove(List.of("in", "ours")).text()).isEqualTo(file);
    }

    @ParameterizedTest
    @MethodSource("files")
    void removingWhatWasAppendedLeavesEveryByte(String file) {
        JsonText changed = new JsonText(file).append(List.of("list"), VALUE);
        assertThat(changed.remove(List.of("list", changed.at(List.of("list")).size() - 1))
                        .text())
                .isEqualTo(file);
    }

    @Test
    void memberInTheMiddleOfALineAfterACommentIsRemoved() {
        assertThat(new JsonText("{ // note\n\"a\": 1, \"b\": 2}")
                        .remove(List.of("a"))
                        .at(List.of()))
                .hasToString("{\"b\":2}");
    }

    @Test
    void valueInTheWayIsNamed() {
        assertThatThrownBy(() -> new JsonText("{\"hooks\": 3}").append(List.of("hooks", "Stop"), VALUE))
                .hasMessage("hooks is not an object");
    }
}
