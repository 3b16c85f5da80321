package dev.gearloop.memory.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;

class FolderRemoteTest extends MemoryFixture {
    private void assertRefusedAndUntouched(Path remote, String cause) throws IOException {
        String before = everythingIn(remote);
        stub.restartWith("memory.remote", remote.toString());
        rememberGlobally(main, "My note");

        assertThat(main.call("memory_sync", "{}").text()).contains("sync_unsupported", cause);
        assertThat(everythingIn(remote)).isEqualTo(before);
    }

    @Test
    void workingCopyIsRefused() throws Exception {
        assertRefusedAndUntouched(repository("copy"), "working copy");
    }

    @Test
    void gitFolderOfAWorkingCopyIsRefused() throws Exception {
        assertRefusedAndUntouched(repository("copy").resolve(".git"), "working copy");
    }

    @Test
    void repositoryWithAnotherHashIsRefused() throws Exception {
        git(folder.resolve("remote.git"), "init", "--bare", "--object-format=sha256");
        assertRefusedAndUntouched(folder.resolve("remote.git"), "sha256");
    }

    // Marked by hand, because only newer gits can make one.
    @Test
    void reftableRepositoryIsRefused() throws Exception {
        git(folder.resolve("remote.git"), "init", "--bare");
        Files.writeString(
                folder.resolve("remote.git/config"),
                "[extensions]\nrefStorage = reftable\n",
                StandardOpenOption.APPEND);
        assertRefusedAndUntouched(folder.resolve("remote.git"), "reftable");
    }
}
