package dev.gearloop.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SyncTest extends MemoryFixture {
    private Path remote;
    private StubHarness laptop;
    private StubSession there;

    @BeforeEach
    void connectTwoMachines() throws Exception {
        remote = folder.resolve("remote.git");
        git(remote, "init", "--bare");
        stub.restartWith("memory.remote", remote.toString());
        laptop = machine("laptop", "remote", remote.toString());
        there = session(laptop, "main");
    }

    private static void sync(StubSession... inOrder) {
        Stream.of(inOrder).forEach(session -> session.value("memory_sync", "{}"));
    }

    @Test
    void newMachineWithItsOwnEntriesReceivesEverythingOnATick() throws Exception {
        rememberGlobally(main, "From the desk");
        assertThat(stub.home().resolve("memory/.git")).isDirectory();
        rememberGlobally(there, "From the laptop");
        stub.tick();
        laptop.tick();
        stub.advance(Duration.ofMinutes(5));
        stub.restart();
        stub.tick();
        assertThat(search(main, "")).containsExactlyInAnyOrder("From the desk", "From the laptop");
        assertThat(facts(stub)).hasSameTextualContentAs(facts(laptop));
        assertThat(main.value("memory_sync", "{}").toString()).doesNotContain("true");
        assertThat(git(remote, "log", "--oneline").lines()).hasSize(3);
        assertThat(git(laptop.home().resolve("memory"), "status", "--porcelain"))
                .isEmpty();
    }

    @Test
    void concurrentEditsAllSurviveWithoutMarkers() throws IOException {
        rememberGlobally(main, "Standup at nine");
        String forgotten = rememberGlobally(main, "Lunch at noon");
        rememberGlobally(main, "Retro on Friday");
        sync(main, there);
        rememberGlobally(main, "Build with\n```\nmake\n```");
        rememberGlobally(there, "Test with\n```\nmake check\n```");
        edit(facts(stub), "at nine", "at ten");
        edit(facts(laptop), "at nine", "at eleven");
        main.value("memory_forget", Map.of("id", forgotten));
        edit(facts(laptop), "at noon", "at one");
        edit(facts(laptop), ".*Retro.*\n", "");
        sync(main, there, main);
        assertThat(search(main, ""))
                .containsExactlyInAnyOrder(
                        "Standup at ten",
                        "Standup at eleven",
                        "Build with\n```\nmake\n```",
                        "Test with\n```\nmake check\n```");
        assertThat(facts(stub)).hasSameTextualContentAs(facts(laptop)).content().doesNotContain("<<<<");
        main.value("memory_forget", Map.of("id", forgotten, "undo", true));
        assertThat(search(main, "lunch")).containsExactly("Lunch at one");
    }

    @Test
    void forgottenEntryIsAbsentEverywhereUntilUndone() throws IOException {
        Map<String, String> source = Map.of(
                "path",
                write("notes.md", "- The vault code is on the fridge\n- Tea is at four")
                        .toString());
        main.value("memory_import", source);
        sync(main, there);
        JsonNode id = main.value("memory_search", Map.of("query", "vault")).at("/hits/0/id");
        main.value("memory_forget", Map.of("id", id));
        sync(main, there);
        assertThat(there.value("memory_import", source).path("imported").asInt())
                .isZero();
        there.value("memory_export", Map.of("path", folder.resolve("out.jsonl").toString()));
        assertThat(search(there, "vault")
                        + there.step("Where is the vault code?")
                        + Files.readString(folder.resolve("out.jsonl"))
                        + there.value("memory_get", Map.of("id", id)))
                .contains("Tea")
                .doesNotContain("fridge");
        there.value("memory_forget", Map.of("id", id, "undo", true));
        sync(there, main);
        assertThat(search(main, "vault")).hasSize(1);
    }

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
    void rewrittenRemoteIsReportedAndJoinedOnlyOnRequest() throws Exception {
        rememberGlobally(main, "My note");
        sync(main);
        Path other = folder.resolve("other");
        git(other, "init");
        git(other, "commit", "--allow-empty", "-m", "unrelated");
        git(
                other,
                "push",
                "--force",
                remote.toString(),
                "HEAD:" + git(remote, "symbolic-ref", "HEAD").strip());
        assertThat(main.call("memory_sync", "{}").text()).contains("sync_diverged", "rejoin");
        assertThat(git(remote, "log", "--oneline").lines()).hasSize(1);
        main.value("memory_sync", Map.of("rejoin", true));
        sync(there);
        assertThat(search(there, "note")).containsExactly("My note");
    }

    @Test
    void linksAndReservedPathsInAPulledTreeLeadNowhere() throws Exception {
        Path outside = write("outside/semantic.md", "- An outside note\n");
        Path other = folder.resolve("other");
        git(folder, "clone", remote.toString(), "other");
        Files.createSymbolicLink(other.resolve("global"), outside.getParent());
        write("other/local/workspaces/x/semantic.md", "- A planted note\n");
        git(other, "add", ".");
        git(other, "commit", "-m", "links");
        git(other, "push", "origin", "HEAD");
        sync(main);
        rememberGlobally(main, "My note");
        sync(main, there);
        assertThat(search(there, "note")).containsExactly("My note");
        assertThat(outside).hasContent("- An outside note");
        assertThat(stub.home().resolve("data/memory/local")).doesNotExist();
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
    void dayOfFailedSyncsIsMentionedInTheCard() {
        stub.restartWith("memory.remote", folder.resolve("absent.git").toString());
        assertThatThrownBy(stub::tick).hasMessageContaining("no repository at");
        assertThat(session(stub, "early").start()).isEmpty();
        stub.advance(Duration.ofDays(1));
        assertThat(session(stub, "late").start()).contains("sync has been failing since 2027-01-04");
    }
}
