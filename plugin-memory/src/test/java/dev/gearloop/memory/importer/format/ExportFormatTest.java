package dev.gearloop.memory.importer.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.memory.Entries;
import dev.gearloop.memory.entry.Entry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class ExportFormatTest {
    private static final String LINE =
            "{\"gearloop\":1,\"id\":\"a\",\"layer\":\"semantic\",\"workspace\":\"shop\",\"text\":\"Tea\",\"attributes\":{\"pinned\":\"true\"}}";

    private static List<ImportItem> read(String line) {
        return LineFormats.read(
                Format.AUTO, new JsonLine(JsonMapper.shared().readTree(line), "export.jsonl", Entries.AT));
    }

    @Test
    void entryKeepsItsIdAndAttributes() {
        assertThat(read(LINE).get(0).entry()).isEqualTo(new Entry("a", Entries.AT, "Tea", Map.of("pinned", "true")));
    }

    @ParameterizedTest
    @CsvSource({"shop,../outside", "semantic,other", "pinned,a -->", "pinned,hidden"})
    void fieldThatCouldDamageTheStoreIsRefused(String good, String bad) {
        assertThatThrownBy(() -> read(LINE.replace(good, bad))).hasMessageContaining("not as an export has them");
    }

    @Test
    void newerExportIsRefused() {
        assertThatThrownBy(() -> read(LINE.replace(":1,", ":2,"))).hasMessageContaining("newer Gearloop");
    }
}
