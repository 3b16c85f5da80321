package dev.gearloop.memory.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    @Nested
    class BesideTheUsersGit {
        private Path root;

        @BeforeEach
        void syncANote() {
            root = stub.home().resolve("memory");
            rememberGlobally(main, "Tea at four");
            sync(main);
        }

        private void assertSyncWaitsBecause(String reason) throws Exception {
            String pushed = git(remote, "log", "--all", "-p");
            assertThat(main.call("memory_sync", "{}").text()).contains(reason);
            assertThat(status()).contains(reason);
            assertThat(git(remote, "log", "--all", "-p")).isEqualTo(pushed);
        }

        private void popAStashIntoAConflict() throws Exception {
            edit(facts(stub), "four", "five");
            git(root, "stash");
            edit(facts(stub), "four", "six");
            git(root, "commit", "-am", "six");
            git(root, "-c", "alias.pop=!git stash pop || true", "pop");
        }

        @Test
        void unresolvedConflictMakesSyncWait() throws Exception {
            popAStashIntoAConflict();
            assertSyncWaitsBecause("unresolved conflicts");
        }

        @Test
        void conflictMarkersAreNeverCommitted() throws Exception {
            popAStashIntoAConflict();
            git(root, "add", ".");

            assertThat(main.call("memory_sync", "{}").text()).contains("conflict markers");
            assertThat(git(remote, "log", "--all", "-p")).doesNotContain("<<<<<<<");
        }

        @Test
        void anotherBranchMakesSyncWait() throws Exception {
            git(root, "checkout", "-b", "experiment");
            rememberGlobally(main, "An experiment");
            assertSyncWaitsBecause("on the branch experiment");
        }

        @Test
        void linksAndExecutablesSurviveCommitsAndMerges() throws Exception {
            sync(there);
            Files.createSymbolicLink(root.resolve("link"), Path.of("global"));
            assertThat(write("home/memory/tidy.sh", "#!/bin/sh\n").toFile().setExecutable(true))
                    .isTrue();
            git(root, "add", ".");
            git(root, "commit", "-m", "mine");
            rememberGlobally(main, "From the desk");
            rememberGlobally(there, "From the laptop");
            sync(main, there, main);

            assertThat(git(root, "ls-tree", "HEAD"))
                    .containsPattern("120000 .*link")
                    .containsPattern("100755 .*tidy.sh");
            assertThat(laptop.home().resolve("memory/tidy.sh")).isExecutable();
            assertThat(git(root, "status", "--porcelain")
                            + git(laptop.home().resolve("memory"), "status", "--porcelain"))
                    .isEmpty();
        }

        @Test
        void usersOwnFilesAreNeitherCommittedNorUnstaged() throws Exception {
            write("home/memory/README.md", "One");
            git(root, "add", ".");
            git(root, "commit", "-m", "readme");
            write("home/memory/README.md", "Two");
            write("home/memory/staged.txt", "New");
            git(root, "add", "staged.txt");
            rememberGlobally(main, "Another note");
            sync(main);
            assertThat(git(root, "status", "--porcelain")).isEqualTo(" M README.md\nA  staged.txt\n");
        }

        @Test
        void usersFolderNamedLocalStaysInGit() throws Exception {
            write("home/memory/local/notes.txt", "Mine");
            git(root, "add", ".");
            git(root, "commit", "-m", "mine");
            rememberGlobally(main, "Another note");
            sync(main);
            assertThat(git(root, "ls-tree", "-r", "HEAD")).contains("local/notes.txt");
        }

        @Test
        void pageWithASimilarNameIsNoStrayCopy() throws IOException {
            write("home/memory/global/working-agreements.md", "Be kind");
            assertThat(status()).contains("healthy");
        }

        @Test
        void deletedStrayCopyStaysDeleted() throws Exception {
            Path copy = write("home/memory/global/semantic (conflicted copy).md", "- Only here\n");
            sync(main);
            Files.delete(copy);
            sync(main);

            assertThat(copy).doesNotExist();
            assertThat(git(root, "status", "--porcelain")).isEmpty();
        }

        @Test
        void lockOfACommitWhoseEditorIsOpenIsNotBroken() throws Exception {
            edit(facts(stub), "four", "five");
            ProcessBuilder commit = new ProcessBuilder(
                            "git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-a")
                    .directory(root.toFile());
            commit.environment()
                    .putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_EDITOR", "read line; echo mine >"));
            Process editing = commit.start();
            try {
                await().until(() -> Files.exists(root.resolve(".git/index.lock")));
                assertThat(main.call("memory_sync", "{}").text()).contains("A git command is at work");
            } finally {
                editing.getOutputStream().close();
            }
            assertThat(editing.waitFor()).isZero();
            assertThat(git(root, "log", "-1", "--format=%s")).isEqualTo("mine\n");
        }

        @ParameterizedTest
        @ValueSource(
                strings = {"semantic (conflicted copy).md", "semantic.sync-conflict-20270104.md", "procedural 2.md"})
        void strayCopyIsReported(String name) throws IOException {
            write("home/memory/global/" + name, "- Only here\n");
            assertThat(status()).contains(name, "not searched");
        }
    }

    @ParameterizedTest
    @CsvSource({"1,has lost its last entry", "2,2 of its 20 entries are gone"})
    void fewEntriesCutOffTheEndAreReported(int cut, String notice) throws IOException {
        IntStream.range(0, 20).forEach(number -> rememberGlobally(main, "Note " + number));
        sync(main);
        List<String> lines = Files.readAllLines(facts(stub));
        Files.write(facts(stub), lines.subList(0, lines.size() - cut));

        assertThat(main.call("memory_sync", "{}").text()).contains(notice);
        assertThat(status()).contains(notice);
    }

    @Nested
    class AfterAFileLostMostOfItsEntries {
        @BeforeEach
        void cutItAtALine() throws IOException {
            IntStream.range(0, 50).forEach(number -> rememberGlobally(main, "Note " + number));
            sync(main, there);
            Files.write(facts(stub), Files.readAllLines(facts(stub)).subList(0, 5));
        }

        @Test
        void dropIsHeldAndReported() {
            assertThat(main.call("memory_sync", "{}").text()).contains("48 of its 50 entries are gone");
            sync(there);

            assertThat(search(there, "note")).hasSize(50);
            assertThat(status()).contains("deletions=confirm");
        }

        @Test
        void confirmedDropIsSynced() {
            main.value("memory_sync", Map.of("deletions", "confirm"));
            sync(there);

            assertThat(search(there, "note")).hasSize(2);
            assertThat(status()).contains("healthy");
        }

        @Test
        void restoringKeepsWhatWasWrittenSince() {
            rememberGlobally(main, "A later note");
            main.value("memory_sync", Map.of("deletions", "restore"));
            assertThat(search(main, "note")).hasSize(51);
        }
    }
}
