package dev.gearloop.memory.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreRepositoryTest extends TwoMachines {

    @ParameterizedTest
    @ValueSource(strings = {"deleted", "emptied", "cut", "garbled", "recreated"})
    void lossOfAFileIsNeverSynced(String loss) throws IOException {
        rememberGlobally(main, "First note");
        rememberGlobally(main, "Second note");
        sync(main, there);
        byte[] whole = Files.readAllBytes(facts(stub));
        Files.delete(facts(stub));
        switch (loss) {
            case "emptied" -> Files.write(facts(stub), new byte[0]);
            case "cut" -> Files.write(facts(stub), Arrays.copyOf(whole, whole.length - 30));
            case "garbled" -> Files.write(facts(stub), new byte[] {-1, -2, 0, 65, 10});
            case "recreated" -> rememberGlobally(main, "Something new");
            default -> assertThat(main.call("memory_status", "{}").text()).contains("semantic.md is missing");
        }
        assertThat(main.call("memory_sync", "{}").text()).contains("global/semantic.md");
        sync(there);
        assertThat(search(there, "note")).hasSize(2);
    }

    @Test
    void staleLocksAndRepositorySettingsDoNotStopACommit() throws Exception {
        rememberGlobally(main, "First note");
        Path root = stub.home().resolve("memory");
        git(root, "config", "commit.gpgsign", "true");
        git(root, "config", "core.autocrlf", "true");
        assertThat(write("home/memory/.git/hooks/pre-commit", "#!/bin/sh\nexit 1\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        write("home/memory/.git/index.lock", "");
        write("home/memory/.git/refs/heads/main.lock", "");
        write("remote.git/" + git(remote, "symbolic-ref", "HEAD").strip() + ".lock", "");
        sync(main, there);
        assertThat(search(there, "note")).hasSize(1);
    }

    @Test
    void repositoryIsPackedWhenIdle() throws Exception {
        stub.restartWith("memory.remote", "");
        for (int number = 0; number < 55; number++) {
            rememberGlobally(main, "Note " + number);
            sync(main);
        }
        stub.tick();
        assertThat(git(stub.home().resolve("memory"), "count-objects", "-v"))
                .startsWith("count: 0")
                .contains("packs: 1");
        git(stub.home().resolve("memory"), "fsck", "--strict");
    }

    @Test
    void repositoryThatIsNotOnABranchIsLeftAlone() throws Exception {
        rememberGlobally(main, "First note");
        sync(main);
        Path root = stub.home().resolve("memory");
        git(root, "checkout", "--detach");
        rememberGlobally(main, "Second note");

        assertThat(main.call("memory_sync", "{}").text()).contains("not on a branch");
        assertThat(git(root, "log", "--oneline").lines()).hasSize(1);
        git(root, "checkout", "main");
    }

    @Test
    void brokenJsonStaysOutOfGit() throws Exception {
        rememberGlobally(main, "A note");
        write("home/memory/global/tasks/a.json", "{broken");

        assertThat(main.call("memory_sync", "{}").text()).contains("a.json is not committed");
        assertThat(git(stub.home().resolve("memory"), "ls-files")).doesNotContain("a.json");
    }
}
