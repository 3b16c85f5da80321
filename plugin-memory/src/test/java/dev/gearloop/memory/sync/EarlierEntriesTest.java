package dev.gearloop.memory.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EarlierEntriesTest extends Erasing {
    private void addRule(String mode) {
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"app\",\"mode\":\"" + mode + "\"}]");
    }

    private String workspaceKey() throws IOException {
        try (Stream<Path> keys = Files.list(stub.home().resolve("memory/workspaces"))) {
            return keys.findFirst().orElseThrow().getFileName().toString();
        }
    }

    @Test
    void unpushedEntriesOfAWorkspaceThatBecameLocalStayOnThisMachine() throws Exception {
        stub.restartWith("memory.remote", "");
        main.endTurn("The merger is in June", "Noted");
        rememberGlobally(main, "The merger needs a lawyer");
        rememberGlobally(in(folder.resolve("garden")), "Tea at four");
        sync(main);
        addRule("local");
        stub.restartWith("memory.remote", remote.toString());

        sync(main);

        assertThat(objectsOf(remote)).contains("Tea at four").doesNotContain("merger", "app");
        assertThat(search(main, "merger")).contains("The merger is in June", "The merger needs a lawyer");
        assertThat(git(stub.home().resolve("memory"), "status", "--porcelain")).isEmpty();
    }

    @Test
    void unpushedEntriesOfAWorkspaceThatWasTurnedOffAreSetAside() throws Exception {
        remember(main, "Pushed in time");
        sync(main);
        remember(main, "The merger is in June");
        addRule("off");

        sync(in(folder.resolve("garden")));

        assertThat(objectsOf(remote)).contains("Pushed in time").doesNotContain("merger");
        assertThat(everythingIn(stub.home().resolve("data/memory/local/withheld")))
                .contains("merger");
        assertThat(objectsOf(stub.home().resolve("memory"))).doesNotContain("merger");
        assertThat(status()).contains("withheld");
    }

    @Test
    void ruleForOneFolderDoesNotHoldBackTheRestOfItsRepository() throws Exception {
        Path repository = repository("shop");
        remember(in(repository), "The shop opens at nine");
        remember(in(Files.createDirectories(repository.resolve("payroll"))), "Salaries rise in June");
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"payroll\",\"mode\":\"off\"}]");

        sync(main);

        assertThat(objectsOf(remote)).contains("opens at nine").doesNotContain("Salaries");
    }

    @Test
    void statusSaysWhatTheRemoteHasAndHowToEraseIt() throws Exception {
        remember(main, "The merger is in June");
        remember(main, "The merger needs a lawyer");
        sync(main);
        addRule("off");
        String key = workspaceKey();
        assertThat(status()).contains("The remote has 2 entries", "memory_erase with workspace=" + key);

        main.value("memory_erase", Map.of("workspace", key, "confirm", true));

        assertGoneFromRemote("merger");
        assertThat(status()).doesNotContain("The remote has");
    }

    @Test
    void workspaceCanLeaveTheRemoteWhileEachMachineKeepsWhatItHas() throws Exception {
        remember(main, "The merger is in June");
        sync(main, there);
        remember(there, "The merger is pushed");
        sync(there);
        remember(there, "The merger is unsynced");
        String key = workspaceKey();
        Files.writeString(
                stub.home().resolve("memory/workspaces/" + key + "/semantic.md"),
                "\nA paragraph on the merger.\n",
                StandardOpenOption.APPEND);
        addRule("local");

        main.value("memory_erase", Map.of("workspace", key, "keep_local", true, "confirm", true));
        assertGoneFromRemote("merger");
        sync(there, main);

        assertGoneFromRemote("merger");
        assertThat(search(main, "merger")).containsExactly("The merger is in June");
        assertThat(everythingIn(stub.home().resolve("data/memory/local"))).contains("A paragraph");
        assertThat(search(there, "merger")).hasSize(3);
    }
}
