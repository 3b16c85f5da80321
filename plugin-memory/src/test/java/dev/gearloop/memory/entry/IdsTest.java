package dev.gearloop.memory.entry;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class IdsTest {
    @Test
    void fingerprintIgnoresCaseSpacingAndAFinalFullStop() {
        assertThat(Ids.fingerprint(" Tea  at\nfour.")).isEqualTo(Ids.fingerprint("tea at four"));
    }

    @Test
    void partsOfAnIdDoNotRunTogether() {
        assertThat(Ids.derived("ab", "c")).isNotEqualTo(Ids.derived("a", "bc"));
    }
}
