package dev.gearloop.memory.importer.notes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the user did to an entry stays so, whatever becomes of its line. */
class OverruledLinesTest extends NotesFixture {
    private static final String LINE = "- The staging database listens on port 5432";
    private static final String OTHER = "- Lunch at one";

    enum Change {
        HEADING_RENAMED,
        FILE_RENAMED,
        LINE_EDITED,
        LINE_MOVED,
        LINE_INDENTED,
        LINE_EDITED_AFTER_A_NEW_ONE,
        NOTE_AWAY_AND_BACK
    }

    private String id;

    @BeforeEach
    void importANote() throws IOException {
        note("Ops.md", "## Hosts", OTHER, LINE);
        note("Misc.md", "- Tea at four");
        importVault();
        id = idOf("staging");
    }

    private void apply(Change change) throws IOException {
        switch (change) {
            case HEADING_RENAMED -> note("Ops.md", "## Servers", OTHER, LINE);
            case FILE_RENAMED -> move("vault/Ops.md", "vault/Operations.md");
            case LINE_EDITED -> note("Ops.md", "## Hosts", OTHER, LINE + " (primary)");
            case LINE_INDENTED -> note("Ops.md", "## Hosts", OTHER, "  " + LINE);
            case LINE_EDITED_AFTER_A_NEW_ONE -> note("Ops.md", "## Hosts", OTHER, "- Sign tags", LINE + " (primary)");
            case LINE_MOVED -> {
                note("Ops.md", "## Hosts", OTHER);
                note("Misc.md", "- Tea at four", LINE);
            }
            case NOTE_AWAY_AND_BACK -> {
                move("vault/Ops.md", "bin/Ops.md");
                importVault();
                move("bin/Ops.md", "vault/Back.md");
            }
        }
        importVault();
    }

    @ParameterizedTest
    @EnumSource
    void correctionStays(Change change) throws IOException {
        correct(id, "The staging database listens on port 6543");
        apply(change);
        assertThat(search(main, "staging")).containsExactly("The staging database listens on port 6543");
    }

    @ParameterizedTest
    @EnumSource
    void forgottenLineStaysOut(Change change) throws IOException {
        main.value("memory_forget", Map.of("id", id));
        apply(change);
        assertThat(entries()).contains("Misc: Tea at four").noneMatch(text -> text.contains("staging"));
    }

    @ParameterizedTest
    @EnumSource
    void erasedLineStaysOut(Change change) throws IOException {
        main.value("memory_erase", Map.of("id", id, "confirm", true));
        apply(change);
        assertThat(everythingIn(stub.home())).contains("Lunch").doesNotContain("port 5432");
    }

    @ParameterizedTest
    @EnumSource
    void pinStays(Change change) throws IOException {
        main.value("memory_pin", Map.of("id", id, "pinned", true));
        apply(change);
        assertThat(main.value("memory_search", Map.of("query", "staging")).path("hits"))
                .singleElement()
                .matches(hit -> hit.path("pinned").asBoolean(false));
    }

    @Test
    void pinnedEntryWhoseLineIsGoneIsNamed() throws IOException {
        importFrom(write("fox/a.md", "- The launch is on 14 March").getParent());
        String pinned = idOf("launch");
        main.value("memory_pin", Map.of("id", pinned, "pinned", true));

        assertThat(importText(write("fox/a.md", "- Bring an umbrella").getParent()))
                .contains("pinned entry " + pinned + " is gone");
    }

    @Test
    void editInMemorysOwnFileStays() throws IOException {
        try (Stream<Path> files =
                Files.find(stub.home().resolve("memory"), 3, (file, attributes) -> file.endsWith("semantic.md"))) {
            edit(files.findFirst().orElseThrow(), "port 5432", "port 6543");
        }
        apply(Change.HEADING_RENAMED);
        assertThat(search(main, "staging")).singleElement().asString().endsWith("6543");
    }

    @Test
    void editedLineThatStaysOutIsReported() throws IOException {
        main.value("memory_forget", Map.of("id", id));
        assertThat(importText(note("Ops.md", "## Hosts", OTHER, LINE + " (primary)")))
                .contains("port 5432 (primary)\" stays out", id);
    }

    @Test
    void anotherLineInAForgottenOnesPlaceComesIn() throws IOException {
        main.value("memory_forget", Map.of("id", id));
        note("Ops.md", "## Hosts", OTHER, "- The cache listens on kite");
        assertThat(importVault()).isEqualTo("1 0 0");
    }

    @Test
    void forgottenLineThatIsMovedAndEditedStaysOut() throws IOException {
        main.value("memory_forget", Map.of("id", id));
        note("Ops.md", "## Hosts", OTHER);
        note("Misc.md", "- Tea at four", LINE + " (primary)");
        assertThat(importVault()).isEqualTo("0 0 0");
    }

    @Test
    void erasedLineDoesNotReturnAsAParent() throws IOException {
        main.value("memory_erase", Map.of("id", id, "confirm", true));
        note("Ops.md", "## Hosts", OTHER, LINE, "  - It is backed up");
        importVault();
        assertThat(search(main, "backed")).containsExactly("Ops / Hosts: It is backed up");
    }

    @Test
    void forgottenParentStaysOutOfItsChildrenWhenItIsEdited() throws IOException {
        note("Day.md", "- The main office is in Leeds", "  - Parking is free");
        importVault();
        main.value("memory_forget", Map.of("id", idEndingIn(main, "Leeds")));
        note("Day.md", "- Our main office is in Leeds now", "  - Parking is free");
        importVault();

        assertThat(search(main, "parking")).containsExactly("Day: Parking is free");
    }

    @Test
    void forgottenParentStaysOutOfItsChildrenWhenTheNoteIsRenamed() throws IOException {
        note("Day.md", "- The office is in Leeds", "  - Parking is free");
        importVault();
        main.value("memory_forget", Map.of("id", idEndingIn(main, "Leeds")));
        move("vault/Day.md", "vault/Week.md");
        importVault();

        assertThat(search(main, "parking")).containsExactly("Week: Parking is free");
    }
}
