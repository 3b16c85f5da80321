package dev.gearloop.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** That the project builds and runs is checked in e2e, which may start Maven. */
class NewCommandIT extends ProgramFixture {
    @ParameterizedTest
    @ValueSource(strings = {"Tide Table", "../up", "9lives", "host", "memory", "terminal"})
    void badOrTakenNameIsRefused(String name) throws Exception {
        Gearloop.Run run = gearloop.run("new", name);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(name).hasLineCount(1);
        assertThat(gearloop.directory()).isEmptyDirectory();
    }

    @Test
    void nothingIsOverwritten() throws Exception {
        Path mine = Files.writeString(
                Files.createDirectory(gearloop.directory().resolve("tides")).resolve("pom.xml"), "mine");
        assertThat(gearloop.run("new", "tides").err()).contains("exists already");
        assertThat(mine).hasContent("mine");
    }

    @Test
    void nameThatIsAJavaKeywordGetsAnotherPackage() throws Exception {
        assertThat(gearloop.run("new", "switch").status()).isZero();
        assertThat(gearloop.directory().resolve("switch/src/main/java/com/example/switchplugin/SwitchPlugin.java"))
                .content()
                .contains("package com.example.switchplugin;")
                .doesNotContain("{{");
    }
}
