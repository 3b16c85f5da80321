package dev.gearloop.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkspaceTest extends MemoryFixture {
    private Path repository(String name, String remote) throws Exception {
        Path root = folder.resolve(name);
        git(root, "init");
        git(root, "commit", "--allow-empty", "-m", "first");
        if (remote != null) {
            git(root, "remote", "add", "origin", remote);
        }
        return root;
    }

    @Test
    void checkoutsOfOneRepositoryShareAWorkspace() throws Exception {
        Path app = repository("a/app", "git@example.com:acme/app.git");
        git(app, "worktree", "add", "../tree");
        git(folder, "clone", "a/app", "copy");
        remember(in(app), "Built with Maven");
        for (Path same : List.of(
                Files.createDirectory(app.resolve("web")),
                folder.resolve("a/tree"),
                folder.resolve("copy"),
                repository("c/clone", "https://me@Example.com/acme/app"))) {
            assertThat(search(in(same), "maven")).as(same.toString()).hasSize(1);
        }
        StubSession unrelated = in(repository("b/app", null));
        assertThat(search(unrelated, "maven")).isEmpty();
        assertThat(unrelated
                        .value("memory_search", Map.of("query", "maven", "scope", "all"))
                        .path("hits"))
                .hasSize(1);
    }

    @Test
    void repositoryKeepsItsMemoryWhenItMovesOrGainsARemote() throws Exception {
        remember(in(repository("old", null)), "Built with Maven");
        Path moved = Files.move(folder.resolve("old"), folder.resolve("new"));
        assertThat(search(in(moved), "maven")).hasSize(1);
        git(moved, "remote", "add", "origin", "https://example.com/me/tool.git");
        assertThat(search(in(moved), "maven")).hasSize(1);
    }

    @Test
    void plainFoldersAreDistinctAndCanBeLinkedAgain() {
        List<String> names = List.of("w/前端", "w/后端", "w/a-b", "w/a/b");
        names.forEach(name -> remember(in(folder.resolve(name)), "note of " + name));
        names.forEach(
                name -> assertThat(search(in(folder.resolve(name)), "note")).containsExactly("note of " + name));
        StubSession renamed = in(folder.resolve("w/front"));
        renamed.value("memory_workspace", Map.of("action", "link", "workspace", "前端"));
        assertThat(search(renamed, "note")).containsExactly("note of w/前端");
        renamed.value("memory_workspace", Map.of("action", "separate"));
        assertThat(search(renamed, "note")).isEmpty();
    }

    @Test
    void folderCanBeSetApartFromItsRepository() throws Exception {
        Path root = repository("mono", null);
        remember(in(root), "A shared note");
        StubSession part = in(Files.createDirectory(root.resolve("part")));
        part.value("memory_workspace", Map.of("action", "separate"));
        assertThat(search(part, "note")).isEmpty();
        assertThat(search(in(root), "note")).hasSize(1);
    }

    @Test
    void localWorkspaceReachesNeitherGitNorOtherSessionsAndOffKeepsNothing() throws Exception {
        stub.restartWith(
                "memory.workspaceRules",
                "[{\"remote\":\"example.com/employer/*\",\"mode\":\"local\"},{\"folder\":\"" + folder.resolve("private")
                        + "\",\"mode\":\"OFF\"}]");
        StubSession work = in(repository("skunkworks", "git@example.com:Employer/skunkworks.git"));
        StubSession off = in(folder.resolve("private/diary"));
        remember(work, "Zeppelin ships in May");
        work.endTurn("Zeppelin is late", "Noted");
        off.endTurn("Dear diary", "Noted");
        rememberGlobally(main, "I like tea");
        assertThat(work.call("memory_remember", Map.of("text", "Zeppelin", "scope", "global"))
                        .text())
                .contains("denied");
        assertThat(off.call("memory_remember", Map.of("text", "diary")).text()).contains("memory_off");
        assertThat(off.start()).isEmpty();
        stub.tick();
        assertThat(search(work, "zeppelin tea")).hasSize(4);
        assertThat(main.call("memory_search", Map.of("query", "zeppelin diary", "scope", "all"))
                        .text())
                .isEqualTo("Nothing found.");
        assertThat(everythingIn(stub.home().resolve("memory")) + git(stub.home().resolve("memory"), "log", "-p"))
                .contains("tea")
                .doesNotContain("Zeppelin", "skunkworks", "diary");
    }

    @Test
    void confinedSessionReachesNothingElseByAnyTool() throws IOException {
        String global = rememberGlobally(main, "Zeppelin is global");
        String others = remember(stub.confined("b", "zeppelin-corp"), "Zeppelin is the other customer's");
        stub.confined("b", "zeppelin-corp").endTurn("Zeppelin talk", "Yes");
        StubSession confined = stub.confined("a", "customer-a");
        remember(confined, "My own note");
        StringBuilder seen = new StringBuilder(confined.step("Tell me about Zeppelin"));
        for (String id : List.of(global, others)) {
            for (String tool : List.of("memory_get", "memory_forget")) {
                assertThat(confined.call(tool, Map.of("id", id)).text()).contains("not_found");
            }
            assertThat(confined.call("memory_remember", Map.of("text", "Mine now", "supersedes", id))
                            .text())
                    .contains("not_found");
        }
        for (String tool :
                List.of("memory_map", "memory_status", "memory_workspace", "memory_working", "memory_recover")) {
            seen.append(confined.value(tool, "{}"));
        }
        Stream.of("all", "global")
                .forEach(scope -> seen.append(confined.value("memory_search", Map.of("query", "", "scope", scope))));
        assertThat(seen.toString()).contains("My own note").doesNotContainIgnoringCase("zeppelin");
        String path = write("notes.md", "A note").toString();
        Map.of(
                        "memory_import",
                        Map.of("path", path),
                        "memory_export",
                        Map.of("path", path + "2"),
                        "memory_sync",
                        Map.of(),
                        "memory_workspace",
                        Map.of("action", "link", "workspace", "zeppelin-corp"),
                        "memory_remember",
                        Map.of("text", "All", "scope", "global"))
                .forEach((tool, arguments) ->
                        assertThat(confined.call(tool, arguments).text()).contains("denied"));
    }

    @Test
    void subagentReadsAndIsRefusedEveryWrite() {
        String id = rememberGlobally(main, "I like tea");
        StubSession helper = stub.subagent("helper");
        assertThat(search(helper, "tea")).hasSize(1);
        Map.of(
                        "memory_remember",
                        Map.of("text", "New"),
                        "memory_forget",
                        Map.of("id", id),
                        "memory_pin",
                        Map.of("id", id, "pinned", true),
                        "memory_working",
                        Map.of("action", "clear"),
                        "memory_import",
                        Map.of("path", "x"),
                        "memory_export",
                        Map.of("path", "x"),
                        "memory_sync",
                        Map.of(),
                        "memory_consolidate",
                        Map.of(),
                        "memory_recover",
                        Map.of("retry", true),
                        "memory_workspace",
                        Map.of("action", "separate"))
                .forEach((tool, arguments) ->
                        assertThat(helper.call(tool, arguments).text()).as(tool).contains("denied"));
    }
}
