package dev.gearloop.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionedJsonTest {
    record Counter(int count) {}

    @TempDir
    Path folder;

    @Test
    void valueComesBack() throws IOException {
        Path file = Files.write(folder.resolve("state.json"), VersionedJson.encode(new Counter(3)));
        assertThat(VersionedJson.read(file, Counter.class)).isEqualTo(new Counter(3));
    }

    @Test
    void fieldThatALaterReleaseAddedIsIgnored() throws IOException {
        Path file = Files.writeString(folder.resolve("state.json"), "{\"version\":1,\"count\":3,\"more\":true}");
        assertThat(VersionedJson.read(file, Counter.class)).isEqualTo(new Counter(3));
    }

    @Test
    void newerVersionIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("state.json"), "{\"version\":2,\"count\":3}");
        assertThatIOException()
                .isThrownBy(() -> VersionedJson.read(file, Counter.class))
                .withMessageContaining("newer Gearloop");
    }
}
