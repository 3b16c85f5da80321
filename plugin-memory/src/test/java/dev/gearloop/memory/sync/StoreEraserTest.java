package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.CallOptions;
import dev.gearloop.host.Host;
import dev.gearloop.memory.MemoryPluginFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreEraserTest extends Erasing {
    /** Erases an entry in a process of its own, which dies as a stage begins. */
    public static void main(String[] arguments) {
        try (Host host = Host.builder()
                .home(Path.of(arguments[0]))
                .manual()
                .plugin(new MemoryPluginFactory())
                .setting("memory.remote", arguments[1])
                .build()) {
            CallOptions dying = CallOptions.byUser().onProgress((done, total, stage) -> {
                if (stage.equals(arguments[3])) {
                    Runtime.getRuntime().halt(9);
                }
            });
            host.session("killed")
                    .open()
                    .call("memory_erase", "{\"id\":\"" + arguments[2] + "\",\"confirm\":true}", dying);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Searching the history",
                "Erasing from the files",
                "Rewriting the history",
                "Removing the old git objects",
                "Removing it from the search index",
                "Asking the remote",
                "Replacing the remote's history",
                "Removing the remote's old history"
            })
    void erasureThatIsKilledIsFinishedByTheNextTick(String stage) throws Exception {
        rememberGlobally(main, "Tea at four");
        String id = rememberGlobally(main, SECRET);
        stub.tick();
        remember(main, "Not yet pushed");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process killed = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        stub.home().toString(),
                        remote.toString(),
                        id,
                        stage)
                .redirectErrorStream(true)
                .start();
        String output = new String(killed.getInputStream().readAllBytes(), UTF_8);
        assertThat(killed.waitFor()).as(output).isEqualTo(9);

        tickAfter(Duration.ofHours(1));

        assertGone(WORD, stub);
        assertGoneFromRemote(WORD);
        sync(there);
        assertThat(search(there, "")).containsExactlyInAnyOrder("Tea at four", "Not yet pushed");
    }

    @Test
    void usersOwnBranchesTagsAndStashesSurviveWithoutTheText() throws Exception {
        Path store = stub.home().resolve("memory");
        rememberGlobally(main, "Tea at four");
        String id = rememberGlobally(main, SECRET);
        sync(main);
        git(store, "branch", "experiment");
        git(store, "tag", "-a", "monday", "-m", "Before the trip");
        for (String draft : List.of("older", "newer")) {
            Files.writeString(store.resolve("draft.txt"), draft);
            git(store, "stash", "--include-untracked");
        }
        Files.writeString(store.resolve("staged.txt"), "Staged by hand");
        git(store, "add", "staged.txt");
        git(store, "gc");

        erase(main, id);

        assertGone(WORD, stub);
        assertThat(git(store, "show", "experiment:global/semantic.md", "monday:global/semantic.md"))
                .containsPattern("(?s)Tea.*Tea");
        assertThat(git(store, "show", "stash@{1}^3:draft.txt", "stash@{0}^3:draft.txt", ":staged.txt"))
                .isEqualTo("oldernewerStaged by hand");
    }

    @Test
    void bulletThatWasDeletedByHandLeavesTheHistoryToo() throws Exception {
        rememberGlobally(main, "Tea at four");
        rememberGlobally(main, "Remember: " + SECRET + ", always");
        String id = rememberGlobally(main, SECRET);
        sync(main);
        edit(facts(stub), "(?m)^.*always.*\n", "");
        sync(main);

        erase(main, id);

        assertGone(WORD, stub);
        assertGoneFromRemote(WORD);
    }

    @Test
    void forgottenEntryLeavesNoEncodedCopy() throws Exception {
        String id = rememberGlobally(main, SECRET);
        main.value("memory_forget", Map.of("id", id));
        sync(main);

        erase(main, id);

        assertGone("hidden=", stub);
        assertGoneFromRemote("hidden=");
    }

    @Test
    void usersOwnFileIsLeftAndNamed() throws Exception {
        String id = rememberGlobally(main, SECRET);
        Path own = write("home/memory/global/diary.md", "- Today: " + SECRET + "\n");

        assertThat(erase(main, id).text()).contains("global/diary.md");

        assertThat(own).content().contains(WORD);
    }

    @Test
    void nothingIsErasedDuringTheUsersRebase() throws Exception {
        String id = rememberGlobally(main, SECRET);
        sync(main);
        git(stub.home().resolve("memory"), "checkout", "--detach");

        assertThat(erase(main, id).text()).contains("finish that with git");

        assertThat(stub.home().resolve("memory/global/erased")).doesNotExist();
        assertThat(search(main, "vault")).containsExactly(SECRET);
    }

    @Test
    void localEntryIsErasedWithoutTouchingTheRemote() throws Exception {
        rememberGlobally(main, "Tea at four");
        sync(main);
        String head = git(remote, "rev-parse", "HEAD");
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"app\",\"mode\":\"local\"}]");
        String id = remember(main, SECRET);
        stub.tick();

        assertThat(erase(main, id).text()).startsWith("Erased 1 entry");
        sync(main);

        assertGone(WORD, stub);
        assertThat(git(remote, "rev-parse", "HEAD")).isEqualTo(head);
    }

    @Test
    void commitMessageThatQuotesTheEntryIsNamed() throws Exception {
        String id = rememberGlobally(main, SECRET);
        sync(main);
        git(stub.home().resolve("memory"), "commit", "--allow-empty", "-m", "Note: " + SECRET);

        assertThat(erase(main, id).text()).contains("in its message");
    }
}
