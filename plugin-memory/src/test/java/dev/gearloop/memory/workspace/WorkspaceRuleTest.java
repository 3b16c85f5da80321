package dev.gearloop.memory.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceRuleTest {
    private static final ProjectIdentity PROJECT = new ProjectIdentity(
            Path.of("/work/acme/shop"),
            "remote:example.com/acme/shop",
            "shop",
            List.of(Path.of("/work/acme/shop")),
            List.of("example.com/acme/shop"),
            "",
            Optional.empty());

    @ParameterizedTest
    @CsvSource({
        "/work/acme,true",
        "/WORK/Acme/,true",
        "acme,true",
        "/work/*/shop,true",
        "/work/ac,false",
        "/work/acme/shop/web,false"
    })
    void folderCoversWhatIsBelowIt(String folder, boolean matches) {
        assertThat(new WorkspaceRule(folder, null, WorkspaceRule.Mode.OFF).matches(PROJECT))
                .isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource({
        "example.com/acme/*,true",
        "git@example.com:Acme/shop.git,true",
        "https://example.com/acme,true",
        "example.com/ac,false"
    })
    void remoteMatchesInAnySpelling(String remote, boolean matches) {
        assertThat(new WorkspaceRule(null, remote, WorkspaceRule.Mode.OFF).matches(PROJECT))
                .isEqualTo(matches);
    }
}
