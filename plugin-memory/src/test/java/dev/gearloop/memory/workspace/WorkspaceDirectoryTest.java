package dev.gearloop.memory.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkspaceDirectoryTest extends MemoryFixture {
    @Test
    void linkedWorkspacesShareMemoryUntilTheyAreSeparated() {
        remember(in(folder.resolve("w/前端")), "A note");
        StubSession renamed = in(folder.resolve("w/front"));

        renamed.value("memory_workspace", Map.of("action", "link", "workspace", "前端"));
        assertThat(search(renamed, "note")).containsExactly("A note");
        renamed.value("memory_workspace", Map.of("action", "separate"));
        assertThat(search(renamed, "note")).isEmpty();
    }

    @Test
    void folderCanBeSetApartFromItsRepository() throws Exception {
        Path root = repository("mono");
        remember(in(root), "A shared note");
        StubSession part = in(Files.createDirectory(root.resolve("part")));
        part.value("memory_workspace", Map.of("action", "separate"));
        assertThat(search(part, "note")).isEmpty();
        assertThat(search(in(root), "note")).hasSize(1);
    }
}
