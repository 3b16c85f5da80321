package dev.gearloop.memory.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class FileEntryStoreTest extends MemoryFixture {

    @Test
    void awkwardTextComesBackExactlyAsOneEntry() {
        String text =
                " key: value --> <!-- id=x -->\n---\n## heading\n\n```java\n- not a bullet\n\n```\r\n🎉 &#10; done\n";
        remember(main, text);
        stub.restart();
        assertThat(search(main, "")).containsExactly(text);
    }

    @Test
    void twoWritersKeepEverythingAndSeeEachOther() {
        StubSession other = session(machine("home"), "other");
        List.of(main, other).parallelStream()
                .forEach(session -> IntStream.range(0, 20)
                        .forEach(number -> remember(session, "note " + number + " of " + session.id())));
        assertThat(search(main, "note")).hasSize(40).containsExactlyInAnyOrderElementsOf(search(other, "note"));
    }

    @Test
    void fileThatEndsMidEntryLoadsAndIsReported() throws IOException {
        rememberGlobally(main, "The first note");
        rememberGlobally(main, "The second note");
        String whole = Files.readString(facts(stub));
        Files.writeString(facts(stub), whole.substring(0, whole.indexOf("second") + 3));
        rememberGlobally(main, "The third note");
        assertThat(search(main, "")).containsExactlyInAnyOrder("The first note", "The third note");
        assertThat(main.call("memory_status", "{}").text()).contains("global/semantic.md: line 5", "cut off");
    }

    @Test
    void newerFileIsReportedAndNeverWritten() throws IOException {
        rememberGlobally(main, "A note");
        edit(facts(stub), "gearloop-memory 1", "gearloop-memory 2");
        String content = Files.readString(facts(stub));
        assertThat(main.call("memory_remember", Map.of("text", "Another", "scope", "global"))
                        .text())
                .contains("newer Gearloop");
        stub.tick();
        assertThat(facts(stub)).hasContent(content);
    }

    @Test
    void fileWithoutAFinalLineBreakKeepsItsLastEntry() throws IOException {
        rememberGlobally(main, "First note");
        Files.writeString(facts(stub), "- Typed by hand", StandardOpenOption.APPEND);
        rememberGlobally(main, "Second note");
        assertThat(search(main, "")).containsExactlyInAnyOrder("First note", "Typed by hand", "Second note");
    }

    @Test
    void fileInAnotherEncodingIsNeverRewritten() throws IOException {
        String id = rememberGlobally(main, "Tea at four");
        Files.writeString(facts(stub), "- Café\n", StandardCharsets.ISO_8859_1, StandardOpenOption.APPEND);
        byte[] content = Files.readAllBytes(facts(stub));

        assertThat(main.call("memory_forget", Map.of("id", id)).text()).contains("left as it is", "UTF-8");
        assertThat(facts(stub)).hasBinaryContent(content);
    }

    @Test
    void linkInTheStoreIsNotWrittenThrough() throws IOException {
        Path outside = write("outside.md", "- Not memory\n");
        Files.createDirectories(facts(stub).getParent());
        Files.createSymbolicLink(facts(stub), outside);

        assertThat(main.call("memory_remember", Map.of("text", "A note", "scope", "global"))
                        .text())
                .contains("is a link");
        assertThat(outside).hasContent("- Not memory");
    }

    @Nested
    class AfterHandEdits {
        private String edited;

        @BeforeEach
        void editAsOnWindows() throws IOException {
            edited = rememberGlobally(main, "Tea at four");
            rememberGlobally(main, "Coffee at nine");
            stub.tick();
            edit(facts(stub), "Tea at four", "Tea at five");
            edit(facts(stub), ".*Coffee.*\n", "\n## Mine\n\nA note to myself.\n\n* Cocoa at ten");
            Files.writeString(
                    facts(stub), "\uFEFF" + Files.readString(facts(stub)).replace("\n", "\r\n"));
        }

        @Test
        void changesShowAtOnce() {
            assertThat(search(main, "")).containsExactlyInAnyOrder("Tea at five", "Cocoa at ten");
        }

        @Test
        void laterWritesKeepTheNotesAndTheTypedEntrysId() {
            String typed = idOf("cocoa");
            rememberGlobally(main, "Water at noon");
            main.value("memory_forget", Map.of("id", edited));
            stub.tick();

            assertThat(search(main, "")).containsExactlyInAnyOrder("Cocoa at ten", "Water at noon");
            assertThat(facts(stub)).content(UTF_8).contains("## Mine\n\nA note to myself.\n", "id=" + typed);
        }
    }
}
