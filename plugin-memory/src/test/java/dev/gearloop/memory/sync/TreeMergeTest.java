package dev.gearloop.memory.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TreeMergeTest extends TwoMachines {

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
    void laterStateOfATaskWins() throws IOException {
        write("home/memory/global/tasks/a.json", "{\"backedUpAt\":\"2027-01-02\"}");
        write("laptop/memory/global/tasks/a.json", "{\"backedUpAt\":\"2027-01-01\"}");
        sync(main, there);
        assertThat(laptop.home().resolve("memory/global/tasks/a.json"))
                .content()
                .contains("2027-01-02");
    }

    @Test
    void otherFileThatBothChangedIsKeptTwice() throws IOException {
        write("home/memory/global/page.md", "From the desk");
        write("laptop/memory/global/page.md", "From the laptop");
        sync(main, there);
        assertThat(everythingIn(laptop.home().resolve("memory/global"))).contains("From the desk", "From the laptop");
    }

    @Test
    void fileThatCannotBeCommittedIsNotOverwrittenByAMerge() throws IOException {
        rememberGlobally(main, "First note");
        sync(main, there);
        rememberGlobally(main, "Second note");
        sync(main);
        Files.writeString(facts(laptop), "- Café\n", StandardCharsets.ISO_8859_1, StandardOpenOption.APPEND);
        byte[] typed = Files.readAllBytes(facts(laptop));

        assertThat(there.call("memory_sync", "{}").text()).contains("Cannot merge into global/semantic.md");
        assertThat(facts(laptop)).hasBinaryContent(typed);
    }

    @Test
    void fileThatIsNotInGitIsNotOverwrittenByAMerge() throws Exception {
        Path other = folder.resolve("other");
        git(folder, "clone", remote.toString(), "other");
        write("other/README.txt", "Theirs");
        git(other, "add", ".");
        git(other, "commit", "-m", "readme");
        git(other, "push", "origin", "HEAD");
        Path mine = write("home/memory/README.txt", "Mine");

        assertThat(main.call("memory_sync", "{}").text()).contains("would overwrite");
        assertThat(mine).hasContent("Mine");
    }

    @Test
    void fileOfANewerFormatIsNeverMerged() throws Exception {
        rememberGlobally(main, "First note");
        sync(main, there);
        Path root = stub.home().resolve("memory");
        edit(facts(stub), "gearloop-memory 1", "gearloop-memory 2");
        git(root, "commit", "-am", "upgrade");
        sync(main);
        rememberGlobally(there, "Second note");

        assertThat(there.call("memory_sync", "{}").text()).contains("Cannot merge", "newer Gearloop");
        assertThat(search(there, "note")).hasSize(2);
    }

    @Test
    void fileThatWasRemovedWithGitGoesOnEveryMachine() throws Exception {
        rememberGlobally(main, "A note");
        sync(main, there);
        removeFactsWithGit();
        sync(main, there);
        assertThat(facts(laptop)).doesNotExist();
    }

    @Test
    void fileThatWasRemovedElsewhereStaysIfItGrewHere() throws Exception {
        rememberGlobally(main, "First note");
        sync(main, there);
        removeFactsWithGit();
        rememberGlobally(there, "Second note");
        sync(main, there);
        assertThat(search(there, "note")).contains("Second note");
    }

    private void removeFactsWithGit() throws Exception {
        Path root = stub.home().resolve("memory");
        git(root, "rm", "global/semantic.md");
        git(root, "commit", "-m", "remove");
    }
}
