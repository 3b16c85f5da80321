package dev.gearloop.memory.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.host.HealthFinding;
import dev.gearloop.memory.MemoryFixture;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class HealthTest extends MemoryFixture {
    private void syncOnce() throws Exception {
        git(folder.resolve("remote.git"), "init", "--bare");
        stub.restartWith("memory.remote", folder.resolve("remote.git").toString());
        rememberGlobally(main, "A note");
        main.value("memory_sync", "{}");
        assertThat(status()).contains("Memory is healthy", "synced at");
    }

    @Test
    void syncWithAnEarlierRemoteSaysNothingOfThePresentOne() throws Exception {
        syncOnce();
        stub.restartWith("memory.remote", folder.resolve("absent.git").toString());
        assertThat(status()).contains("not yet synced").doesNotContain("healthy", "synced at");
    }

    @Test
    void failureOfARemovedRemoteIsNoProblem() {
        stub.restartWith("memory.remote", folder.resolve("absent.git").toString());
        main.call("memory_sync", "{}");
        stub.restartWith("memory.remote", "");
        assertThat(status()).contains("Memory is healthy", "no remote");
    }

    @Test
    void daysWithoutASyncAreAProblem() throws Exception {
        syncOnce();
        stub.advance(Duration.ofDays(2));
        assertThat(status()).contains("has not synced since 2027-01-04");
    }

    @Test
    void turnsThatNoModelWillLearnAreAProblem() {
        stub.model().routes();
        main.endTurn("We deploy on Fridays", "Noted");
        assertThat(status())
                .contains("Nothing is learnt from 1 turn", "host.model")
                .doesNotContain("healthy");
    }

    @Test
    void preferredModelThatDoesNotExistIsAProblem() {
        stub.restartWith("memory.model", "absent");
        assertThat(status()).contains("memory.model is 'absent'");
    }

    @Test
    void hostIsToldOfTheRemoteAndOfAFailedSync() {
        stub.restartWith("memory.remote", folder.resolve("absent.git").toString());
        assertThat(stub.host().checkHealth()).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(HealthCheck.Severity.WARNING);
            assertThat(finding.text()).contains("absent.git", "not yet synced");
        });

        main.call("memory_sync", "{}");

        assertThat(stub.host().checkHealth())
                .extracting(HealthFinding::severity)
                .containsExactly(HealthCheck.Severity.FAILURE);
    }

    @Test
    void remoteIsNamedWithoutItsLogin() {
        stub.restartWith("memory.remote", "https://someone:hunter22@localhost/notes.git");

        assertThat(status()).contains("https://localhost/notes.git").doesNotContain("hunter22", "someone");
    }
}
