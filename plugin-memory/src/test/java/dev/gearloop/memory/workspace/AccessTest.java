package dev.gearloop.memory.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class AccessTest extends MemoryFixture {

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

    @Nested
    class UnderRules {
        private StubSession work;
        private StubSession off;

        @BeforeEach
        void useEachKindOfWorkspace() throws Exception {
            stub.restartWith(
                    "memory.workspaceRules",
                    "[{\"remote\":\"example.com/employer/*\",\"mode\":\"local\"},{\"folder\":\""
                            + folder.resolve("private") + "\",\"mode\":\"OFF\"}]");
            work = in(repository("skunkworks", "git@example.com:Employer/skunkworks.git"));
            off = in(folder.resolve("private/diary"));
            remember(work, "Zeppelin ships in May");
            work.endTurn("Zeppelin is late", "Noted");
            off.endTurn("Dear diary", "Noted");
            rememberGlobally(main, "I like tea");
        }

        @Test
        void localWorkspaceSeesItselfAndGlobalMemory() {
            assertThat(search(work, "zeppelin tea")).hasSize(4);
        }

        @Test
        void localWorkspaceCannotWriteGlobalMemory() {
            assertThat(work.call("memory_remember", Map.of("text", "Zeppelin", "scope", "global"))
                            .text())
                    .contains("denied");
        }

        @Test
        void workspaceThatIsOffNeitherWritesNorRecalls() {
            assertThat(off.call("memory_remember", Map.of("text", "diary")).text())
                    .contains("memory_off");
            assertThat(off.start()).isEmpty();
        }

        @Test
        void otherSessionsFindNothingOfEither() {
            assertThat(main.call("memory_search", Map.of("query", "zeppelin diary", "scope", "all"))
                            .text())
                    .isEqualTo("Nothing found.");
        }

        @Test
        void neitherReachesGit() throws Exception {
            stub.tick();
            Path root = stub.home().resolve("memory");
            assertThat(everythingIn(root) + git(root, "log", "-p"))
                    .contains("tea")
                    .doesNotContain("Zeppelin", "skunkworks", "diary");
        }
    }

    @Nested
    class ConfinedSession {
        private StubSession confined;
        private List<String> othersIds;

        @BeforeEach
        void rememberForOthers() {
            StubSession other = stub.confined("b", "zeppelin-corp");
            othersIds = List.of(
                    rememberGlobally(main, "Zeppelin is global"), remember(other, "Zeppelin is the other customer's"));
            other.endTurn("Zeppelin talk", "Yes");
            confined = stub.confined("a", "customer-a");
            remember(confined, "My own note");
        }

        @Test
        void cannotReachAnEntryByItsId() {
            for (String id : othersIds) {
                assertThat(confined.call("memory_get", Map.of("id", id)).text()).contains("not_found");
                assertThat(confined.call("memory_forget", Map.of("id", id)).text())
                        .contains("not_found");
                assertThat(confined.call("memory_remember", Map.of("text", "Mine now", "supersedes", id))
                                .text())
                        .contains("not_found");
            }
        }

        @Test
        void seesNothingOfOthersThroughAnyTool() {
            StringBuilder seen = new StringBuilder(confined.step("Tell me about Zeppelin"));
            for (String tool :
                    List.of("memory_map", "memory_status", "memory_workspace", "memory_working", "memory_recover")) {
                seen.append(confined.value(tool, "{}"));
            }
            for (String scope : List.of("all", "global")) {
                seen.append(confined.value("memory_search", Map.of("query", "", "scope", scope)));
            }
            assertThat(seen.toString()).contains("My own note").doesNotContainIgnoringCase("zeppelin");
        }

        @Test
        void isRefusedWhatConcernsTheWholeStore() throws IOException {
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
                    .forEach((tool, arguments) -> assertThat(
                                    confined.call(tool, arguments).text())
                            .as(tool)
                            .contains("denied"));
        }
    }
}
