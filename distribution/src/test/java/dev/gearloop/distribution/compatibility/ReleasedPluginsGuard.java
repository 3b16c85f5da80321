package dev.gearloop.distribution.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.Gearloop;
import dev.gearloop.distribution.ProgramFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The release's plugin jars, and the example plugin as it was compiled then, run on today's host. */
class ReleasedPluginsGuard extends ProgramFixture {
    @BeforeEach
    void dropInTheReleasedJars() throws IOException {
        Path plugins = Files.createDirectories(gearloop.home().resolve("plugins"));
        for (String name : List.of(
                "plugin-memory", "plugin-tasks", "plugin-workspace", "plugin-terminal", "examples/hello-plugin")) {
            String jar = Path.of(name).getFileName() + ".jar";
            Files.copy(Release.CHECKOUT.resolve(name).resolve("target").resolve(jar), plugins.resolve(jar));
        }
    }

    @Test
    void everyJarLoadsInPlaceOfTheBundledOne() throws Exception {
        JsonNode plugins = gearloop.run("plugins", "--json").json().path("plugins");

        assertThat(plugins)
                .filteredOn(plugin -> Path.of(plugin.path("jar").asString()).startsWith(gearloop.home()))
                .hasSize(5)
                .allMatch(plugin -> plugin.path("state").asString().equals("active") && !plugin.has("error"));
    }

    @Test
    void toolsAnswer() throws Exception {
        Gearloop.Run chat = gearloop.feed("""
                /greet world
                /memory_remember Tea at four
                /memory_search tea
                /workspace_remember key=step value=one
                /workspace_recall key=step
                /schedule_create title=News prompt=Read daily=9:00
                /memory_tasks action=backup
                /terminal_create name=sum command=expr 40 + 2
                /terminal_read name=sum wait=true
                """, "chat");

        assertThat(chat.err()).isEmpty();
        assertThat(chat.out())
                .containsSubsequence("Hello, World", "Remembered as", "Tea at four", "one", "News", "active", "42")
                .doesNotContain("Error");
    }

    @Test
    void hooksRun() throws Exception {
        gearloop.hook("UserPromptSubmit", "prompt", "My thermostat is a Vexa 300");
        gearloop.hook("Stop", "last_assistant_message", "Noted");
        JsonNode context = gearloop.hook("UserPromptSubmit", "session_id", "two", "prompt", "Which thermostat?");
        gearloop.awaitTicks();

        assertThat(context.toString()).contains("Today is", "Vexa 300");
        assertThat(gearloop.run("tick")).isEqualTo(new Gearloop.Run(0, "", ""));
    }
}
