package dev.gearloop.memory.importer.markdown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gearloop.memory.entry.Layer;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoteParserTest {
    private static final ZoneId ZONE = ZoneId.of("America/Los_Angeles");

    private static Note note(String path, String text) {
        return new NoteParser(path, text, ZONE).note();
    }

    private static List<String> parts(String text) {
        return note("Plan.md", text).parts().stream()
                .map(part -> part.context().isEmpty()
                        ? part.body()
                        : String.join(" / ", part.context()) + " > " + part.body())
                .toList();
    }

    private static Optional<LocalDate> day(String path, String text) {
        return note(path, text).date().map(at -> LocalDate.ofInstant(at, ZONE));
    }

    @Test
    void headingsNest() {
        assertThat(parts("# Staging\r\n## Database\r\n- Host is db2\r\n\r\n# Other\r\nNote"))
                .containsExactly("Staging / Database > Host is db2", "Other > Note");
    }

    @Test
    void headingThatRepeatsTheNameIsLeftOut() {
        assertThat(parts("# plan\n- Tea at four")).containsExactly("Tea at four");
    }

    @Test
    void headingWithoutABodyIsAPart() {
        assertThat(parts("# Rules\n## Never commit generated files\n## Use C#"))
                .containsExactly("Rules > Never commit generated files", "Rules > Use C#");
    }

    @Test
    void propertiesAreAPartAsTheyWereTyped() {
        assertThat(parts("""
                ---
                role: supplier
                version: 1.10
                empty:
                tags: #wind #energy
                aliases:
                  - NW
                  - "[[Nordwind GmbH]]"
                contact: {city: Kiel}
                ---
                """))
                .containsExactly(
                        "role: supplier\nversion: 1.10\ntags: wind energy\naliases: NW, [[Nordwind GmbH]]\ncontact.city: Kiel");
    }

    @Test
    void frontMatterThatIsNoYamlIsKeptAsText() {
        assertThat(parts("---\nrole: a: b: [\n---\nBody")).containsExactly("role: a: b: [", "Body");
    }

    @Test
    void ruleAtTheTopIsNoFrontMatter() {
        assertThat(parts("---\n\n- Tea at four")).containsExactly("Tea at four");
    }

    @Test
    void commonTypePropertyDoesNotMakeItOneMemory() {
        assertThat(parts("---\ndescription: A\ntype: project\ntags: b\n---\n- One\n- Two"))
                .containsExactly("description: A\ntype: project\ntags: b", "One", "Two");
    }

    @Test
    void titleIsAnotherName() {
        assertThat(note("0042.md", "---\ntitle: Coffee\n---\n# Coffee\n- [method] Pour slowly #brewing")
                        .names())
                .containsExactly("0042", "Coffee");
    }

    @Test
    void rowKeepsItsColumnNames() {
        assertThat(
                        parts(
                                "Ports:\n\n| Service | Port | Owner |\n|---|---|---|\n| `api` | 80 | [[Ops\\|ops]] |\n| db | | x |"))
                .containsExactly(
                        "Ports > Service: `api`; Port: 80; Owner: [[Ops|ops]]", "Ports > Service: db; Owner: x");
    }

    @Test
    void taskKeepsItsState() {
        assertThat(parts("- [x] Order\n- [ ] Pay\n- [ ]\n-")).containsExactly("[x] Order", "[ ] Pay");
    }

    @Test
    void childKeepsItsParents() {
        assertThat(parts("- Servers:\n\t- Staging\n\t\t- db2\n\t\t  is slow"))
                .containsExactly("Servers > Staging", "Servers / Staging > db2\n  is slow");
    }

    @Test
    void headingThatOnlyLooksLikeTheNameStays() {
        assertThat(note("C.md", "## C++\nHas templates").parts().get(0).context())
                .containsExactly("C++");
    }

    @Test
    void embeddedImageIsLeftOut() {
        assertThat(parts("![Plan](data:image/png;base64," + "AAAA".repeat(5_000) + ")"))
                .containsExactly("![Plan]()");
    }

    @Test
    void barInALinkDoesNotEndACell() {
        assertThat(parts("| Link | Port |\n|-|-|\n| [[A|alias]] | 80 |"))
                .containsExactly("Link: [[A|alias]]; Port: 80");
    }

    @Test
    void signsOfACommentInCodeStay() {
        assertThat(parts("Use `%%` and `%%`\n```\n<!-- a -->\n```"))
                .containsExactly("Use `%%` and `%%`\n\n```\n<!-- a -->\n```");
    }

    @Test
    void codeStaysWithItsParagraphAndIsAProcedure() {
        assertThat(note("a.md", "To roll back\n\n```sh\n# no heading\nmake undo\n```")
                        .parts())
                .extracting(NotePart::body, NotePart::layer)
                .containsExactly(tuple("To roll back\n\n```sh\n# no heading\nmake undo\n```", Layer.PROCEDURAL));
    }

    @Test
    void eachPieceOfLongCodeHasItsFence() {
        assertThat(parts("```sh\n" + "echo one more line\n".repeat(600) + "```"))
                .hasSizeGreaterThan(1)
                .allMatch(piece -> piece.startsWith("```sh\n") && piece.endsWith("\n```"));
    }

    @Test
    void commentsAreLeftOut() {
        assertThat(parts("- <!-- hidden -->\n\nShown\n%%\n# Drawing\n```json\n{}\n```\n%%\n\n%% open\n"))
                .containsExactly("Shown", "%% open");
    }

    @Test
    void logseqPageIsRead() {
        String page = """
                alias:: NW
                tags:: supplier

                - TODO Call them
                  id:: 64f1c2aa-1111-4222-8333-944445555666
                  :LOGBOOK:
                  CLOCK: [2026-03-09 Mon 10:00]
                  :END:
                - ## Prices
                  collapsed:: true
                \t- 4 euros each
                ## Terms
                \t- Net 30
                """;
        assertThat(parts(page))
                .containsExactly(
                        "alias: NW\ntags: supplier", "TODO Call them", "Prices > 4 euros each", "Terms > Net 30");
    }

    @Test
    void logseqFileNameIsDecoded() {
        assertThat(note("pages/work___Who%3F.md", "").names()).containsExactly("work/Who?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-09.md",
                "journals/2026_03_09.md",
                "2026/03/09.md",
                "Standup 20260309.md",
                "202603091530 Idea.md",
                "09.03.2026.md",
                "March 9th, 2026.md",
                "9 Mar 2026 call.md"
            })
    void dateInTheNameIsThatDayInTheUsersZone(String path) {
        assertThat(day(path, "Text")).contains(LocalDate.of(2026, 3, 9));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date: 2026-03-09",
                "Date: \"[[2026-03-09]]\"",
                "created: 2026-03-09T18:30",
                "date: March 9, 2026",
                "$schema: a\ndate: 2026-03-09",
                "bad: a: [\ndate: 2026-03-09"
            })
    void dateInAPropertyCounts(String property) {
        assertThat(day("Call.md", "---\n" + property + "\n---\nText")).contains(LocalDate.of(2026, 3, 9));
    }

    @Test
    void ambiguousDateIsNamed() {
        assertThat(note("Call.md", "---\ndate: 03/09/2026\n---\nText").notice())
                .get()
                .asString()
                .contains("either way round");
    }
}
