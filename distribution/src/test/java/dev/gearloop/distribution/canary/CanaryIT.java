package dev.gearloop.distribution.canary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.ProgramFixture;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CanaryIT extends ProgramFixture {
    @Test
    void everyWordOfARandomHistoryIsOnlyWhereItMayBe() throws Exception {
        assertThat(Leaks.inRandomHistory(gearloop, folder, Path.of(bareRemote())))
                .isEmpty();
    }
}
