package dev.gearloop.memory.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.ToolResult;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.nio.file.Path;
import java.util.Map;

/** Machines that share a remote, and ways to look for text in everything that they keep. */
abstract class Erasing extends TwoMachines {
    static final String SECRET = "The vault opens with zebra7741quartz";
    static final String WORD = "zebra7741quartz";

    static ToolResult erase(StubSession session, String id) {
        return session.call("memory_erase", Map.of("id", id, "confirm", true));
    }

    /** Returns every object of a repository, whether or not anything refers to it. */
    static String objectsOf(Path repository) throws Exception {
        return git(repository, "cat-file", "--batch-all-objects", "--batch");
    }

    static void assertGone(String word, StubHarness machine) throws Exception {
        Path store = machine.home().resolve("memory");
        assertThat(objectsOf(store)).doesNotContain(word);
        assertThat(everythingIn(machine.home().resolve("data")) + everythingIn(store))
                .doesNotContain(word);
        assertThat(git(store, "fsck", "--full", "--no-dangling")).isEmpty();
    }

    void assertGoneFromRemote(String word) throws Exception {
        assertThat(objectsOf(remote)).doesNotContain(word);
        assertThat(git(remote, "fsck", "--full", "--no-dangling")).isEmpty();
    }
}
