package dev.gearloop.core.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.api.Tool;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class TypedArgumentsTest {
    private final TypedArguments arguments =
            new TypedArguments(new Described("note", "Notes.", "notes", Set.of(), Json.MAPPER.readTree("""
            {"type":"object","required":["text"],"properties":{"text":{"type":"string"},"limit":{"type":"integer"},"tags":{"type":"array"},
            "daily":{"type":"object","required":["time"],"properties":{"time":{"type":"string"}}}}}"""), null));

    record Described(
            String name,
            String description,
            String pluginId,
            Set<Tool.Trait> traits,
            JsonNode inputSchema,
            JsonNode outputSchema)
            implements ToolDescriptor {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            don't set DEBUG=1 here          | {"text":"don't set DEBUG=1 here"}
            two words limit=3               | {"limit":3,"text":"two words"}
            text=42 tags=["a", "b"]         | {"text":"42","tags":["a","b"]}
            text="say \\"limit=3\\" limit=4" | {"text":"say \\"limit=3\\" limit=4"}
            {"text":"as is"}                | {"text":"as is"}
            tags=a, b daily=9:00            | {"tags":["a","b"],"daily":{"time":"9:00"}}
            """)
    void lineBecomesJson(String line, String json) {
        assertThat(arguments.fromLine(line)).isEqualTo(json);
    }

    @Test
    void wordTakesAFilesText(@TempDir Path folder) throws IOException {
        assertThat(arguments.fromWords(List.of("text=@" + Files.writeString(folder.resolve("in"), "{\"a\"}\n"))))
                .isEqualTo("{\"text\":\"{\\\"a\\\"}\\n\"}");
    }

    @Test
    void doubledAtSignIsPlainText() {
        assertThat(arguments.fromWords(List.of("text=@@me"))).isEqualTo("{\"text\":\"@me\"}");
    }

    @Test
    void missingFileIsExplained() {
        assertThatThrownBy(() -> arguments.fromWords(List.of("text=@absent"))).hasMessageContaining("write @@");
    }
}
