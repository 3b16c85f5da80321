package dev.gearloop.memory.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkspacesTest extends MemoryFixture {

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
    }

    @Test
    void repositoryKeepsItsMemoryWhenItMovesOrGainsARemote() throws Exception {
        remember(in(repository("old")), "Built with Maven");
        Path moved = Files.move(folder.resolve("old"), folder.resolve("new"));
        assertThat(search(in(moved), "maven")).hasSize(1);
        git(moved, "remote", "add", "origin", "https://example.com/me/tool.git");
        assertThat(search(in(moved), "maven")).hasSize(1);
    }

    @Test
    void otherRepositoryOfTheSameNameIsAnotherWorkspace() throws Exception {
        remember(in(repository("a/app", "git@example.com:acme/app.git")), "Built with Maven");
        StubSession unrelated = in(repository("b/app"));

        assertThat(search(unrelated, "maven")).isEmpty();
        assertThat(unrelated
                        .value("memory_search", Map.of("query", "maven", "scope", "all"))
                        .path("hits"))
                .hasSize(1);
    }

    @Test
    void plainFoldersWithSimilarNamesAreDistinct() {
        List<String> names = List.of("w/前端", "w/后端", "w/a-b", "w/a/b");
        names.forEach(name -> remember(in(folder.resolve(name)), "note of " + name));
        assertThat(names)
                .allSatisfy(name ->
                        assertThat(search(in(folder.resolve(name)), "note")).containsExactly("note of " + name));
    }
}
