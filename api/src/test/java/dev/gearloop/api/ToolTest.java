package dev.gearloop.api;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolTest {
    record Nothing() {}

    @ParameterizedTest
    @ValueSource(strings = {"", "has space", "dot.ted", "line\n"})
    void nameThatProvidersRejectIsRefused(String name) {
        assertThatThrownBy(() -> Tool.builder(name, Nothing.class, Nothing.class))
                .hasMessageContaining("must match");
    }

    @Test
    void incompleteToolIsRefused() {
        assertThatThrownBy(Tool.builder("t", Nothing.class, Nothing.class).description("Does it.")::build)
                .hasMessage("Tool t needs a description and a handler");
    }
}
