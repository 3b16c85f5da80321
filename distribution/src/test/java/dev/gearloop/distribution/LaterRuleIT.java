package dev.gearloop.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What becomes of a task's backup when a rule comes to cover its folder. */
@Tag("long")
class LaterRuleIT extends ProgramFixture {
    private Path remote;

    @BeforeEach
    void createATask() throws Exception {
        remote = Files.createDirectories(folder.resolve("remote.git"));
        Gearloop.tool(remote, "git", "init", "--bare");
        configure("");
        gearloop.value(
                "schedule_create",
                Map.of("title", "Merger news", "prompt", "Read up on the merger", "every_seconds", 9000));
    }

    private void configure(String rules) throws IOException {
        Files.writeString(
                Files.createDirectories(gearloop.home()).resolve("config.json"),
                "{\"memory\":{\"remote\":\"%s\",\"workspaceRules\":[%s]}}".formatted(remote, rules));
    }

    private void addRule() throws IOException {
        configure("{\"folder\":\"project\",\"mode\":\"local\"}");
    }

    private String onTheRemote() throws Exception {
        return Gearloop.tool(remote, "git", "cat-file", "--batch-all-objects", "--batch");
    }

    private void assertOnlyThisMachineHasTheBackup() throws Exception {
        gearloop.run("tick");
        gearloop.value("memory_sync", Map.of());
        assertThat(onTheRemote()).contains("Scheduled tasks").doesNotContainIgnoringCase("merger");
        assertThat(gearloop.home().resolve("data/tasks/private")).isDirectoryContaining("glob:**merger-news*");
    }

    @Test
    void backupThatTheRemoteLacksIsNeverPushed() throws Exception {
        addRule();
        gearloop.value("memory_sync", Map.of());
        assertOnlyThisMachineHasTheBackup();
    }

    @Test
    void backupThatWasPushedIsErasedAsTheStatusAdvises() throws Exception {
        gearloop.value("memory_sync", Map.of());
        assertThat(onTheRemote()).contains("Merger news");
        addRule();
        Matcher advice = Pattern.compile("1 file such as task backups.*workspace=([^,]+),")
                .matcher(gearloop.run("call", "memory_status").out());
        assertThat(advice.find()).isTrue();

        gearloop.value("memory_erase", Map.of("workspace", advice.group(1), "confirm", true));
        assertOnlyThisMachineHasTheBackup();
    }
}
