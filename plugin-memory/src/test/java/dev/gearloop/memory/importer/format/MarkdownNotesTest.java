package dev.gearloop.memory.importer.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.Entries;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.entry.Layer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownNotesTest extends MemoryFixture {
    private static List<ImportItem> items(String markdown) {
        return new MarkdownNotes(markdown, Path.of("notes.md"), Entries.AT).items(/* inClaudeMemory= */ false);
    }

    @Test
    void notesBecomeEntriesUnderTheirHeadings() throws IOException {
        importFrom(
                write(
                        "notes.md",
                        "---\ntags: [a]\n---\n# Deploys\r\n\r\n- On Fridays\r\n  - never after four\r\n- By tag\r\n\r\nTo roll back:\r\n\r\n```\r\nmake undo\r\n```\r\n"));
        assertThat(search(main, ""))
                .containsExactlyInAnyOrder(
                        "Deploys: On Fridays\n  - never after four",
                        "Deploys: By tag",
                        "Deploys: To roll back:\n\n```\nmake undo\n```");
    }

    @Test
    void headingsNest() {
        assertThat(items("# Staging\n## Database\n- Host is db2\n\n# Other\n- Note"))
                .extracting(item -> item.entry().text())
                .containsExactly("Staging / Database: Host is db2", "Other: Note");
    }

    @Test
    void numberedStepsAreAProcedure() {
        assertThat(items("To release\n\n1. Tag\n2. Push"))
                .extracting(ImportItem::layer)
                .containsExactly(Layer.PROCEDURAL);
    }

    @Test
    void ruleAtTheTopIsNoFrontMatter() {
        assertThat(items("---\n\n- Tea at four"))
                .extracting(item -> item.entry().text())
                .containsExactly("Tea at four");
    }
}
