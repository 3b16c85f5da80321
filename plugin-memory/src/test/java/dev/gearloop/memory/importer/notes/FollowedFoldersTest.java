package dev.gearloop.memory.importer.notes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FollowedFoldersTest extends NotesFixture {
    private Path note;

    @BeforeEach
    void followAVault() throws IOException {
        note = note("Day.md", "- Tea is served at four");
        main.value("memory_follow", Map.of("path", "../vault"));
    }

    @Test
    void idleWorkKeepsEntriesInStepAfterARestart() throws IOException {
        stub.restart();
        note("Day.md", "- Tea is served at five");
        stub.tick();
        assertThat(entries()).containsExactly("Day: Tea is served at five");
    }

    @Test
    void unchangedNoteIsNeitherReadNorWritten() throws IOException {
        Object changedAt = Files.getAttribute(note, "unix:ctime");

        try (Recording reads = new Recording()) {
            reads.enable("jdk.FileRead").withoutThreshold();
            reads.start();
            stub.tick();
            reads.dump(folder.resolve("reads.jfr"));
        }

        assertThat(RecordingFile.readAllEvents(folder.resolve("reads.jfr")))
                .extracting(read -> String.valueOf(read.getString("path")))
                .anyMatch(path -> path.endsWith("followed.json"))
                .noneMatch(path -> path.endsWith("Day.md"));
        assertThat(Files.getAttribute(note, "unix:ctime")).isEqualTo(changedAt);
    }

    @Test
    void missingFolderRetiresNothingAndShowsInTheStatus() throws IOException {
        move("vault", "unplugged");
        stub.tick();
        assertThat(entries()).hasSize(1);
        assertThat(status()).contains("vault does not exist");
    }

    @Test
    void emptyMountPointRetiresNothing() throws IOException {
        move("vault", "unplugged");
        Files.createDirectory(folder.resolve("vault"));
        stub.tick();
        assertThat(entries()).hasSize(1);
    }

    @Test
    void ruleThatIsAddedLaterCounts() throws IOException {
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"vault\",\"mode\":\"off\"}]");
        note("Diary.md", "Canary sings");
        stub.tick();
        assertThat(everythingIn(stub.home())).doesNotContain("Canary");
    }

    @Test
    void folderThatIsNoLongerFollowedKeepsItsEntries() throws IOException {
        assertThat(main.call("memory_follow", Map.of("path", "../vault", "stop", true))
                        .text())
                .isEqualTo("No notes are followed.");
        note("Day.md", "- Something else");
        stub.tick();
        assertThat(entries()).containsExactly("Day: Tea is served at four");
    }

    @Test
    void subagentMayNeitherStartNorStopFollowing() {
        assertThat(Stream.of(false, true))
                .allSatisfy(stop -> assertThat(stub.subagent("helper")
                                .call("memory_follow", Map.of("path", note.toString(), "stop", stop))
                                .text())
                        .contains("denied"));
    }

    @Test
    void childrenStopRepeatingAParentThatWasCorrected() throws IOException {
        note("Day.md", "- The office is in Leeds", "  - Parking is free");
        stub.tick();
        main.value("memory_remember", Map.of("text", "The office is in York", "supersedes", idEndingIn(main, "Leeds")));
        stub.tick();
        assertThat(entries()).containsExactlyInAnyOrder("The office is in York", "Day: Parking is free");
    }

    @Test
    void childrenGetBackAParentThatIsNoLongerForgotten() throws IOException {
        note("Day.md", "- The office is in Leeds", "  - Parking is free");
        stub.tick();
        String id = idEndingIn(main, "Leeds");
        main.value("memory_forget", Map.of("id", id));
        stub.tick();
        assertThat(entries()).containsExactly("Day: Parking is free");

        main.value("memory_forget", Map.of("id", id, "undo", true));
        stub.tick();
        assertThat(entries())
                .containsExactlyInAnyOrder(
                        "Day: The office is in Leeds", "Day / The office is in Leeds: Parking is free");
    }
}
