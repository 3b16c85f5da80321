package dev.gearloop.memory.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.api.Turn;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;

class LiveCaptureTest extends MemoryFixture {
    /** Ends a turn while a file stands where the store's folder should be. */
    private void endTurnWhileTheStoreFails() throws IOException {
        Path obstacle = write("home/memory/workspaces", "");
        assertThatThrownBy(() -> main.endTurn("Zeppelin ships in May, password: Birke4711!x", "Noted"))
                .hasMessageContaining("not remembered yet");
        Files.delete(obstacle);
        stub.model().routes();
    }

    @Test
    void turnThatCouldNotBeStoredIsCapturedAtTheNextTick() throws IOException {
        endTurnWhileTheStoreFails();
        stub.restart();
        stub.tick();
        stub.tick();
        assertThat(search(main, "")).containsExactlyInAnyOrder("Zeppelin ships in May, password: [redacted]", "Noted");
    }

    @Test
    void waitingTurnHoldsNoSecret() throws IOException {
        endTurnWhileTheStoreFails();
        assertThat(everythingIn(stub.home())).contains("Zeppelin").doesNotContain("Birke");
    }

    @Test
    void waitingTurnIsDroppedIfItsWorkspaceIsNowOff() throws IOException {
        endTurnWhileTheStoreFails();
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"app\",\"mode\":\"off\"}]");
        stub.tick();
        assertThat(everythingIn(stub.home())).doesNotContain("Zeppelin");
    }

    @Test
    void nothingIsCapturedWhileMemorysSettingsAreMisspelt() throws IOException {
        write("home/config.json", "{\"memroy\": {\"workspaceRules\": [{\"folder\":\"app\",\"mode\":\"off\"}]}}");
        stub.restart();
        main.endTurn("Dear diary", "Noted");

        assertThat(everythingIn(stub.home())).doesNotContain("Dear diary");
        assertThat(status()).contains("settings cannot be understood");
    }

    @Test
    void cloneThatIsOffStaysSoAfterItIsRemoved() throws Exception {
        stub.restartWith("memory.workspaceRules", "[{\"remote\":\"example.com/employer/*\",\"mode\":\"off\"}]");
        Path clone = repository("clone", "git@example.com:employer/app.git");
        StubSession session = in(clone);
        session.step("Hello");
        PathUtils.deleteDirectory(clone);
        session.endTurn("Zeppelin ships in May", "Noted");
        assertThat(everythingIn(stub.home())).doesNotContain("Zeppelin");
    }

    @Test
    void promptThatTheHarnessWroteIsNotCaptured() {
        Turn turn = new Turn(
                "1",
                List.of(new Turn.Message(
                        Turn.Speaker.USER, "The build has ended", stub.clock().instant())));

        stub.host()
                .session("main")
                .workingDirectory(folder.resolve("app"))
                .open()
                .endTurn(turn, Turn.Origin.HARNESS);

        assertThat(search(main, "build")).isEmpty();
    }
}
