package dev.gearloop.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ToolTest {
    record Nothing() {}

    @Test
    void incompleteToolIsRefused() {
        assertThatThrownBy(Tool.builder("t", Nothing.class, Nothing.class).description("Does it.")::build)
                .hasMessage("Tool t needs a description and a handler");
    }

    @Test
    void toolSaysOnlyWhatItDeclares() {
        Tool<?, ?> tool = Tool.builder("t", Nothing.class, Nothing.class)
                .description("Does it.")
                .nonDestructive()
                .idempotent()
                .handler((in, call) -> in)
                .build();

        assertThat(tool.hint(Tool.Trait.DESTRUCTIVE)).contains(false);
        assertThat(tool.hint(Tool.Trait.IDEMPOTENT)).contains(true);
        assertThat(tool.hint(Tool.Trait.OPEN_WORLD)).isEmpty();
    }
}
