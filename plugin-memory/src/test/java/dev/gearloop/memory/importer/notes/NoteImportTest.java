package dev.gearloop.memory.importer.notes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.entry.Ids;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class NoteImportTest extends NotesFixture {

    @Test
    void noteWithOnlyPropertiesIsFoundByNamePropertyTagAndAlias() throws IOException {
        note("Nordwind.md", "---", "role: supplier", "tags: [turbines]", "aliases: [Boreas]", "---");
        importVault();
        assertThat(Stream.of("nordwind", "supplier", "turbines", "boreas"))
                .allSatisfy(query -> assertThat(search(main, query)).hasSize(1));
    }

    @Test
    void noteWithOnlyANameCounts() throws IOException {
        note("People/Nordwind.md");
        importVault();
        assertThat(entries()).containsExactly("People: Nordwind");
    }

    @Test
    void questionAboutOneNoteIsAnsweredFromThatNote() throws IOException {
        note("Orion migration.md", "- The deadline is 14 March", "- Back up first");
        note("Vega migration.md", "- The deadline moved from March to 2 June", "- Back up first");
        importVault();

        assertThat(search(main, "Orion deadline")).startsWith("Orion migration: The deadline is 14 March");
        assertThat(search(main, "back up")).hasSize(2);
    }

    @Test
    void hitNamesItsFile() throws IOException {
        note("Work/Orion.md", "Ships in May");
        importVault();
        assertThat(main.call("memory_search", Map.of("query", "ships")).text()).contains("in Work/Orion.md");
    }

    @Test
    void entryHasTheDateOfItsNote() throws IOException {
        note("Call.md", "---", "date: 2026-03-08", "---", "Agreed on a price");
        importVault();
        note("Call.md", "---", "date: 2026-03-09", "---", "Agreed on a price");
        importVault();
        assertThat(main.value("memory_search", Map.of("query", "price"))
                        .at("/hits/0/day")
                        .asString())
                .isEqualTo("2026-03-09");
    }

    @Test
    void toolFoldersAndTheTrashAreSkipped() throws IOException {
        for (String name : List.of(
                "pages/a.md", ".obsidian/a.md", ".trash/a.md", "logseq/bak/pages/a.md", "node_modules/x/a.md")) {
            note(name, "Text");
        }
        importVault();
        assertThat(entries()).containsExactly("pages / a: Text");
    }

    @Test
    void secretUnderATellingHeadingIsRedacted() throws IOException {
        note("Router.md", "Model 7", "## Password", "hunter2secret99");
        importVault();
        assertThat(everythingIn(stub.home())).contains("Model 7").doesNotContain("hunter2");
    }

    @Test
    void entriesFollowAnEditADeletionAndARenamedHeading() throws IOException {
        note("CLAUDE.md", "## Build", "- Use npm for all packages", "- Lint first", "## Git", "- Squash merges");
        importVault();
        note("CLAUDE.md", "## Build", "- Use pnpm for all packages", "## Merging", "- Squash merges", "- Sign tags");

        assertThat(importVault()).isEqualTo("1 2 1");
        assertThat(entries())
                .containsExactlyInAnyOrder(
                        "CLAUDE / Build: Use pnpm for all packages",
                        "CLAUDE / Merging: Squash merges",
                        "CLAUDE / Merging: Sign tags");
    }

    @Test
    void renamedFileReplacesItsEntries() throws IOException {
        note("Old.md", "- Tea at four", "- Lunch at one");
        importVault();
        move("vault/Old.md", "vault/Meals/New.md");

        assertThat(importVault()).isEqualTo("0 2 0");
        assertThat(entries()).containsExactlyInAnyOrder("Meals / New: Tea at four", "Meals / New: Lunch at one");
    }

    @Test
    void renamedFileIsKnownWhenItIsImportedAlone() throws IOException {
        note("Old.md", "- Tea at four");
        note("Other.md", "- Lunch at one");
        importVault();
        move("vault/Old.md", "vault/New.md");
        Files.delete(folder.resolve("vault/Other.md"));

        importOn(main, "vault/New.md");
        assertThat(entries()).containsExactlyInAnyOrder("New: Tea at four", "Other: Lunch at one");
    }

    @Test
    void removedNoteIsRetiredAndComesBackWithItsFile() throws IOException {
        note("Stays.md", "Text");
        note("Goes.md", "Tea at four");
        importVault();
        move("vault/Goes.md", "bin/Goes.md");
        assertThat(importVault()).isEqualTo("0 0 1");
        assertThat(search(main, "tea")).isEmpty();

        move("bin/Goes.md", "vault/Goes.md");
        assertThat(importVault()).isEqualTo("1 0 0");
        assertThat(search(main, "tea")).containsExactly("Goes: Tea at four");
    }

    @Test
    void editThatIsUndoneBringsTheFirstVersionBack() throws IOException {
        for (String hour : List.of("four", "five", "six", "four", "five")) {
            note("Day.md", "Tea is served at " + hour);
            importVault();
            assertThat(entries()).containsExactly("Day: Tea is served at " + hour);
        }
    }

    @Test
    void filesOfOneNameInTwoFoldersLeaveEachOtherAlone() throws IOException {
        write("one/CLAUDE.md", "- Lint first\n- Use npm");
        write("two/CLAUDE.md", "- Lint first\n- Use cargo");
        importOn(main, "one/CLAUDE.md");
        importOn(main, "two/CLAUDE.md");
        write("two/CLAUDE.md", "- Use cargo");
        importOn(main, "two/CLAUDE.md");

        assertThat(entries()).containsExactlyInAnyOrder("CLAUDE: Lint first", "CLAUDE: Use npm", "CLAUDE: Use cargo");
    }

    @Test
    void fileOfAnImportedFolderIsNotDoubledWhenItIsImportedAlone() throws IOException {
        note("Work/Orion.md", "Ships in May");
        importVault();
        assertThat(importOn(main, "vault/Work/Orion.md")).isEqualTo("0 0 0");
    }

    @Test
    void vaultThatHasMovedIsStillFollowed() throws IOException {
        note("Day.md", "- Tea at four", "- Lunch at one");
        importVault();
        move("vault", "elsewhere");
        write("elsewhere/Day.md", "- Tea at four");

        assertThat(importOn(main, "elsewhere")).isEqualTo("0 0 1");
    }

    @Test
    void noteThatCannotBeReadKeepsItsEntries() throws IOException {
        note("Stays.md", "Text");
        Path note = note("Day.md", "Tea at four");
        importVault();
        Files.writeString(note, "Café", StandardCharsets.ISO_8859_1);

        assertThat(importText(folder.resolve("vault"))).contains("retired 0", "Day.md: it is not UTF-8");
    }

    @Test
    void entriesOfTheFirstReleaseAreTakenOver() throws IOException {
        String bullet = "- `2026-01-01` %s <!-- id=%s at=2026-01-01T00:00:00Z origin=import source=CLAUDE.md%s -->\n";
        StringBuilder file = new StringBuilder("<!-- gearloop-memory 1 created=a -->\n");
        Map.of(
                        "Build: Lint first",
                        " pinned=true",
                        "Build: Use npm",
                        "",
                        "Build: Sign tags",
                        " forgotten=2026-01-02T00:00:00Z")
                .forEach((text, attributes) ->
                        file.append(bullet.formatted(text, Ids.derived("global", Ids.fingerprint(text)), attributes)));
        write("home/memory/global/semantic.md", file.toString());

        Path note = note("CLAUDE.md", "## Build", "- Lint first", "- Sign tags");
        main.value("memory_import", Map.of("path", note.toString(), "scope", "global"));

        assertThat(main.value("memory_search", Map.of("query", "")).path("hits"))
                .singleElement()
                .extracting(JsonNode::toString)
                .asString()
                .contains("CLAUDE / Build: Lint first", "\"pinned\":true");
    }

    @Test
    void dryRunReportsTheSameAndWritesNothing() throws IOException {
        note("Day.md", "- Tea is served at four", "- Lunch");
        importVault();
        Path note = note("Day.md", "- Breakfast", "- Tea is served at five");
        List<String> before = entries();

        String dry = main.call("memory_import", Map.of("path", note.toString(), "dry_run", true))
                .text();

        assertThat(entries()).isEqualTo(before);
        assertThat(dry).endsWith(importText(note)).contains("Added 1, replaced 1, retired 1");
    }

    @Test
    void anySequenceOfEditsLeavesExactlyTheNotesLines() throws IOException {
        Random random = new Random(17);
        List<String> pool = Stream.of(
                        "Tea at four", "Tea at five", "Lunch at one", "Back up first", "Sign tags", "Lint")
                .toList();
        note("Stays.md");
        for (int round = 0; round < 30; round++) {
            Set<String> expected = new HashSet<>(Set.of("Stays"));
            for (String name : List.of("A", "B", "C")) {
                String heading = "H" + random.nextInt(2);
                List<String> lines =
                        pool.stream().filter(line -> random.nextInt(3) == 0).toList();
                Files.deleteIfExists(folder.resolve("vault/" + name + ".md"));
                if (!lines.isEmpty()) {
                    note(name + ".md", "# " + heading, "- " + String.join("\n- ", lines));
                }
                lines.forEach(line -> expected.add(name + " / " + heading + ": " + line));
            }
            importVault();
            assertThat(entries()).as("round " + round).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void markOfABadByteInAValidNoteIsText() throws IOException {
        note("Paste.md", "Caf\uFFFD from a PDF");
        assertThat(importVault()).isEqualTo("1 0 0");
    }
}
