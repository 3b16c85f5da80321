package dev.gearloop.memory.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SyncTest extends TwoMachines {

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
    void dayOfFailedSyncsIsMentionedInTheBriefing() {
        stub.restartWith("memory.remote", folder.resolve("absent.git").toString());
        assertThatThrownBy(stub::tick).hasMessageContaining("no repository at");
        assertThat(session(stub, "early").start()).isEmpty();
        stub.advance(Duration.ofDays(1));
        assertThat(session(stub, "late").start()).contains("sync has been failing since 2027-01-04");
    }

    @Test
    void factThatTwoMachinesRememberedIsListedOnce() {
        rememberGlobally(main, "Tea at four");
        there.value("memory_remember", Map.of("text", "tea at four.", "scope", "global", "pinned", true));
        sync(main, there, main);

        assertThat(search(there, "")).hasSize(1).isEqualTo(search(main, ""));
        assertThat(main.call("memory_search", Map.of("query", "tea")).text()).contains("pinned");
    }

    @Test
    void oppositeCorrectionsLeaveOneEntryCurrent() {
        String tea = rememberGlobally(main, "Drink tea");
        String coffee = rememberGlobally(main, "Drink coffee");
        sync(main, there);
        correct(coffee, "Drink tea");
        there.value("memory_remember", Map.of("text", "Drink coffee", "supersedes", tea));
        sync(main, there, main);
        assertThat(search(main, "drink")).hasSize(1).isEqualTo(search(there, "drink"));
    }

    @Test
    void twoCorrectionsOfOneEntryAreShownAsAConflict() {
        String old = rememberGlobally(main, "Tea at four");
        sync(main, there);
        correct(old, "Tea at five");
        there.value("memory_remember", Map.of("text", "Tea at six", "supersedes", old));
        sync(main, there, main);

        assertThat(main.call("memory_search", Map.of("query", "tea")).text()).contains("five", "six", "conflict");
        assertThat(status()).contains("conflict");
        assertThat(session(stub, "next").start()).contains("five", "six", "conflict");
    }

    @Test
    void sameCorrectionOnTwoMachinesIsNoConflict() {
        String old = rememberGlobally(main, "Tea at four");
        sync(main, there);
        correct(old, "Tea at five");
        there.value("memory_remember", Map.of("text", "Tea at five", "supersedes", old));
        sync(main, there, main);

        assertThat(search(main, "tea")).containsExactly("Tea at five");
        assertThat(status()).contains("healthy");
    }
}
