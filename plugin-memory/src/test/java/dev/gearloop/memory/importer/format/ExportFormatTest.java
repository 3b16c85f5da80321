package dev.gearloop.memory.importer.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportFormatTest extends MemoryFixture {
    private static final String LINE =
            "{\"gearloop\":1,\"id\":\"a\",\"layer\":\"semantic\",\"workspace\":\"shop\",\"text\":\"Tea\",\"attributes\":{\"pinned\":\"true\"}}";

    private String importLine(String line) throws IOException {
        return importText(write("export.jsonl", line));
    }

    @Test
    void entryKeepsItsIdAndAttributes() throws IOException {
        importLine(LINE);
        assertThat(main.value("memory_get", Map.of("id", "a")).toString())
                .contains("\"text\":\"Tea\"", "\"pinned\":true");
    }

    @ParameterizedTest
    @CsvSource({"shop,../outside", "semantic,other", "pinned,a -->", "pinned,hidden"})
    void fieldThatCouldDamageTheStoreIsRefused(String good, String bad) throws IOException {
        assertThat(importLine(LINE.replace(good, bad))).contains("not as an export has them");
    }

    @Test
    void newerExportIsRefused() throws IOException {
        assertThat(importLine(LINE.replace(":1,", ":2,"))).contains("newer Gearloop");
    }
}
