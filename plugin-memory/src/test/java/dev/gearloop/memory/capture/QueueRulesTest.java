package dev.gearloop.memory.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.Proposals;
import dev.gearloop.stub.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;

class QueueRulesTest extends MemoryFixture {
    private static final Function<ScriptedModel.Request, String> GLOBAL_FACT = Proposals.proposes(
                    "add", "User", "A learnt fact")
            .andThen(answer -> answer.replace("\"action\"", "\"scope\":\"global\",\"action\""));

    private void addRule(String match, String mode) {
        stub.restartWith("memory.workspaceRules", "[{" + match.replace('\'', '"') + ",\"mode\":\"" + mode + "\"}]");
        stub.model().answersPlugin(GLOBAL_FACT);
        stub.tick();
    }

    @Test
    void turnOfAWorkspaceThatIsNowOffGoesToNoModel() {
        in(folder.resolve("diary")).endTurn("Zeppelin ships in May", "Noted");
        addRule("'folder':'diary'", "off");

        assertThat(stub.model().pluginRequests()).isEmpty();
        assertThat(status()).contains("Queue: empty");
    }

    @Test
    void factFromAWorkspaceThatIsNowLocalStaysOnThisMachine() throws IOException {
        in(folder.resolve("employer")).endTurn("Zeppelin ships in May", "Noted");
        addRule("'folder':'employer'", "local");

        assertThat(everythingIn(stub.home().resolve("data/memory/local"))).contains("A learnt fact");
        assertThat(everythingIn(stub.home().resolve("memory"))).doesNotContain("A learnt fact");
    }

    @Test
    void ruleByRemoteCoversACloneThatWasRemoved() throws Exception {
        Path clone = repository("clone", "git@example.com:employer/app.git");
        in(clone).endTurn("Zeppelin ships in May", "Noted");
        PathUtils.deleteDirectory(clone);
        addRule("'remote':'example.com/employer/*'", "off");
        assertThat(stub.model().pluginRequests()).isEmpty();
    }

    @Test
    void jobFromBeforeTheUpgradeIsKnownByItsFolder() throws IOException {
        in(folder.resolve("diary")).endTurn("Zeppelin ships in May", "Noted");
        try (Stream<Path> jobs = Files.list(stub.home().resolve("data/memory/queue"))) {
            edit(jobs.findFirst().orElseThrow(), ",\"provenance\":\\{[^}]*}", "");
        }
        addRule("'folder':'diary'", "off");
        assertThat(stub.model().pluginRequests()).isEmpty();
    }

    @Test
    void turnWaitsWhileTheSettingsAreNotUnderstood() throws IOException {
        main.endTurn("Zeppelin ships in May", "Noted");
        stub.model().answersPlugin(GLOBAL_FACT);
        write("home/config.json", "{\"memroy\": {}}");
        stub.restart();
        stub.host().tick();
        assertThat(stub.model().pluginRequests()).isEmpty();

        write("home/config.json", "{}");
        stub.restart();
        tickAfter(Duration.ofHours(1));
        assertThat(semanticEntries()).containsExactly("A learnt fact");
    }

    @Test
    void removedSubfolderDoesNotTurnItsRepositoryLocal() throws Exception {
        Path hobby = repository("hobby", "git@example.com:me/hobby.git");
        Path build = Files.createDirectory(hobby.resolve("build"));
        in(build).endTurn("Zeppelin ships in May", "Noted");
        Files.delete(build);
        addRule("'remote':'example.com/employer/*'", "local");

        assertThat(everythingIn(stub.home().resolve("memory"))).contains("A learnt fact");
        assertThat(stub.home().resolve("data/memory/local")).doesNotExist();
    }

    @Test
    void oldJobOfARemovedCloneIsDroppedRatherThanGuessedAt() throws Exception {
        Path clone = repository("clone", "git@example.com:me/hobby.git");
        in(clone).endTurn("Zeppelin ships in May", "Noted");
        edit(stub.home().resolve("data/memory/folders.json"), ",\"project\":\\{[^}]*}", "");
        PathUtils.deleteDirectory(clone);
        addRule("'remote':'example.com/employer/*'", "local");

        assertThat(stub.model().pluginRequests()).isEmpty();
        assertThat(stub.home().resolve("data/memory/local")).doesNotExist();
    }
}
