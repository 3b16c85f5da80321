package dev.gearloop.memory.importer.notes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two machines that share a store, each with its own copy of the notes. */
class TwoMachinesTest extends NotesFixture {
    private static final String FIRST = "- Tea is served at four\n- Lunch at one\n- Back up first\n";
    private static final String SECOND = "- Tea is served at five\n- Back up first\n- Sign tags\n";
    private static final List<String> AT_LAST =
            List.of("Day: Tea is served at five", "Day: Back up first", "Day: Sign tags");

    private StubSession laptop;
    private StubSession desktop;

    @BeforeEach
    void startBoth() throws Exception {
        git(folder.resolve("remote.git"), "init", "--bare");
        String remote = folder.resolve("remote.git").toString();
        laptop = session(machine("laptop-home", "remote", remote), "one");
        desktop = session(machine("desktop-home", "remote", remote), "two");
    }

    private String importOnLaptop(String text) throws IOException {
        write("laptop/vault/Day.md", text);
        return importOn(laptop, "laptop/vault");
    }

    private String importOnDesktop(String text) throws IOException {
        write("desktop/vault/Day.md", text);
        return importOn(desktop, "desktop/vault");
    }

    private void sync() {
        Stream.of(laptop, desktop, laptop).forEach(machine -> machine.value("memory_sync", Map.of()));
    }

    private void assertBothHaveTheSecondVersion() {
        sync();
        assertThat(search(laptop, "")).containsExactlyInAnyOrderElementsOf(AT_LAST);
        assertThat(search(desktop, "")).containsExactlyInAnyOrderElementsOf(AT_LAST);
    }

    @Test
    void sameEditsBeforeAnySyncAreNotDoubled() throws IOException {
        importOnLaptop(FIRST);
        importOnDesktop(FIRST);
        importOnLaptop(SECOND);
        importOnDesktop(SECOND);
        assertBothHaveTheSecondVersion();
    }

    @Test
    void machineThatLagsUndoesNothingAndThenHasNothingToDo() throws IOException {
        importOnLaptop(FIRST);
        importOnDesktop(FIRST);
        importOnLaptop(SECOND);
        sync();

        assertThat(importOnDesktop(FIRST)).isEqualTo("0 0 0");
        assertThat(importOnDesktop(SECOND)).isEqualTo("0 0 0");
        assertBothHaveTheSecondVersion();
    }

    @Test
    void oldCopyThatIsSeenForTheFirstTimeUndoesNothing() throws IOException {
        importOnLaptop(FIRST);
        importOnLaptop(SECOND);
        sync();

        assertThat(importOnDesktop(FIRST)).isEqualTo("0 0 0");
        assertBothHaveTheSecondVersion();
    }

    @Test
    void newMachineGoesOnWhereTheOtherStopped() throws IOException {
        importOnLaptop(FIRST);
        sync();

        importOnDesktop(SECOND.replace("- Sign", "- Lunch at one\n- Sign"));
        importOnDesktop(SECOND);
        assertBothHaveTheSecondVersion();
    }

    @Test
    void lineForgottenOnOneMachineStaysOutUnderANewHeadingOnTheOther() throws IOException {
        importOnLaptop(FIRST);
        laptop.value(
                "memory_forget",
                Map.of(
                        "id",
                        laptop.value("memory_search", Map.of("query", "lunch")).at("/hits/0/id")));
        sync();

        importOnDesktop("## Meals\n" + FIRST);
        assertThat(search(desktop, ""))
                .containsExactlyInAnyOrder("Day / Meals: Tea is served at four", "Day / Meals: Back up first");
    }

    @Test
    void likeNoteOfAnotherProjectRetiresNothing() throws IOException {
        importOnLaptop(FIRST);
        sync();
        write("desktop/other/Day.md", FIRST.replace("four", "six"));

        assertThat(importOn(desktop, "desktop/other")).isEqualTo("1 0 0");
    }

    @Test
    void lineForgottenOnOneStaysForgottenIfTheOtherSawItEditedFirst() throws IOException {
        importOnLaptop(FIRST);
        sync();
        importOnDesktop(FIRST);
        laptop.value("memory_forget", Map.of("id", idEndingIn(laptop, "four")));
        importOnDesktop(SECOND);
        sync();

        importOn(desktop, "desktop/vault");
        sync();
        importOnLaptop(SECOND);

        assertThat(search(laptop, "")).containsExactlyInAnyOrder("Day: Back up first", "Day: Sign tags");
        assertThat(search(desktop, "")).containsExactlyInAnyOrder("Day: Back up first", "Day: Sign tags");
    }
}
