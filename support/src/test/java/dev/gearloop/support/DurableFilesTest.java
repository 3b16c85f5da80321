package dev.gearloop.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DurableFilesTest {
    @TempDir
    Path folder;

    @Test
    void replacementLeavesNoDraftBehind() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        DurableFiles.replace(file, "new".getBytes(UTF_8));

        assertThat(file).hasContent("new");
        assertThat(folder.toFile().list()).containsExactly("file");
    }

    @Test
    void draftOfAKilledProcessIsRemovedByTheNextWrite() throws IOException {
        Files.writeString(folder.resolve(".file.draft"), "half");
        DurableFiles.replaceUnderLock(folder.resolve("file"), "new".getBytes(UTF_8));
        assertThat(folder.toFile().list()).containsExactly("file");
    }

    @Test
    void linkInPlaceOfTheDraftIsNotWrittenThrough() throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "mine");
        Files.createSymbolicLink(folder.resolve(".file.draft"), other);
        DurableFiles.replaceUnderLock(folder.resolve("file"), "new".getBytes(UTF_8));
        assertThat(other).hasContent("mine");
    }

    @Test
    void creationThatFailsHalfWayLeavesNothing() {
        assertThatIOException()
                .isThrownBy(() -> DurableFiles.create(folder.resolve("file"), out -> {
                    out.write('a');
                    throw new IOException("No space left");
                }))
                .withMessageContaining("No space left");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void creationNeverOverwrites() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        assertThatIOException().isThrownBy(() -> DurableFiles.create(file, out -> out.write('a')));
        assertThat(file).hasContent("old");
    }

    @Test
    void interruptedThreadStillWrites() throws IOException {
        Thread.currentThread().interrupt();
        DurableFiles.replace(folder.resolve("file"), "one".getBytes(UTF_8));
        DurableFiles.append(folder.resolve("file"), " two".getBytes(UTF_8));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.resolve("file")).hasContent("one two");
    }
}
