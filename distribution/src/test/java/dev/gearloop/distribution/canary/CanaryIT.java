package dev.gearloop.distribution.canary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.ProgramFixture;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class CanaryIT extends ProgramFixture {
    @Test
    void everyWordOfARandomHistoryIsOnlyWhereItMayBe() throws Exception {
        assertThat(Leaks.inRandomHistory(gearloop.withEmbeddings(), folder, Path.of(bareRemote())))
                .isEmpty();
    }
}
