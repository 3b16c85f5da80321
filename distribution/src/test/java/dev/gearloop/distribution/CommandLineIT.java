package dev.gearloop.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class CommandLineIT extends ProgramFixture {

    @Test
    void whatAPluginPrintsStaysOutOfTheOutput() throws Exception {
        NoisyPlugin.dropInto(gearloop);
        Gearloop.Run shout = gearloop.run("call", "shout", "{\"a\":1}", "--json");

        assertThat(shout.json().toString())
                .isEqualTo("{\"ok\":true,\"value\":{\"a\":1},\"text\":\"{\\\"a\\\":1}\",\"meta\":{\"a\":1}}");
        assertThat(shout.err()).contains("[noisy] not JSON");
    }

    @Test
    void crashInAToolIsOneLineThatNamesTheLog() throws Exception {
        NoisyPlugin.dropInto(gearloop);
        Gearloop.Run crash = gearloop.run("call", "crash", "--json");

        assertThat(crash.status()).isEqualTo(1);
        assertThat(crash.json().at("/error/message").asString())
                .contains("boom", "noisy.log")
                .hasLineCount(1);
    }

    @Test
    void wrongUsageIsOneLine() throws Exception {
        assertThat(gearloop.run("call", "--nonsense"))
                .matches(run -> run.status() == 2 && run.err().lines().count() == 1);
    }

    @Test
    void brokenJarIsListedAndDiagnosed() throws Exception {
        NoisyPlugin.dropInto(gearloop);
        Files.writeString(gearloop.home().resolve("plugins/broken.jar"), "no zip");

        assertThat(gearloop.run("plugins", "--json").json().findValuesAsString("state"))
                .containsOnlyOnce("failed")
                .contains("active");
        assertThat(gearloop.run("doctor"))
                .matches(run -> run.status() == 1 && run.out().contains("copy or build it again"));
    }

    @Test
    void loginServiceNamesTheVariablesThatItNeedsAndNoJava() throws Exception {
        Files.writeString(
                Files.createDirectories(gearloop.home()).resolve("config.json"),
                "{\"host\":{\"apiKey\":\"${env:MY_KEY}\"}}");
        assertThat(gearloop.with("JAVA_HOME", "/removed")
                        .run("connect", "systemd")
                        .out())
                .contains("MY_KEY", "EnvironmentFile=")
                .doesNotContain("JAVA_HOME");
    }
}
