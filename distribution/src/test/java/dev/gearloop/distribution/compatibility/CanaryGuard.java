package dev.gearloop.distribution.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.ProgramFixture;
import dev.gearloop.distribution.canary.Leaks;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The canaries can fail: they find the leaks that release 0.1.0 is known to have. */
class CanaryGuard extends ProgramFixture {
    @Test
    void releaseLeaks() throws Exception {
        assertThat(Leaks.inRandomHistory(gearloop.installedIn(Release.INSTALLATION), folder, Path.of(bareRemote())))
                .anyMatch(leak -> leak.endsWith("is on the remote"))
                .anyMatch(leak -> leak.contains("was shown to"));
    }
}
