package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReleaseIT extends ProgramFixture {
    private Path unpackArchive() throws Exception {
        Path installation = folder.resolve("my programs");
        try (DirectoryStream<Path> archives =
                Files.newDirectoryStream(Path.of("target").toAbsolutePath(), "gearloop-*.tar.gz")) {
            Gearloop.tool(
                    installation,
                    "tar",
                    "--strip-components=1",
                    "-xzf",
                    archives.iterator().next().toString());
        }
        return installation;
    }

    @Test
    void archiveNamesTheLibrariesOfTheProgramAndItsPlugins() throws Exception {
        assertThat(unpackArchive().resolve("THIRD-PARTY-NOTICES.txt"))
                .content(UTF_8)
                .contains("picocli", "lucene-core", "sqlite-jdbc", "pty4j")
                .doesNotContain("junit");
    }

    @Test
    @Tag("long")
    void archiveRunsOutsideTheCheckoutOnEveryJavaWithACleanStderr() throws Exception {
        assertThat(unpackArchive().resolve("bin/gearloop")).isExecutable();
        // OTHER_JAVA_HOME names a second JDK to try, as CI does.
        for (String java : Stream.of(System.getProperty("java.home"), System.getenv("OTHER_JAVA_HOME"))
                .filter(home -> home != null && !home.isEmpty())
                .toList()) {
            Gearloop installed = gearloop.installedIn(folder.resolve("my programs"))
                    .withEmbeddings()
                    .with("JAVA_HOME", java);
            Gearloop.Run chat = installed.feed(
                    "/memory_remember Tea at four\n/workspace_remember key=a value=b\n/memory_sync\n", "chat");
            Gearloop.Run tick = installed.run("tick");
            Gearloop.Run search = installed.run("call", "memory_search", "tea");
            assertThat(chat.err() + tick.err() + search.err()).as(java).isEmpty();
            assertThat(chat.out() + search.out())
                    .contains("remembered \"a\"", "Tea at four")
                    .doesNotContain("Error");
        }
    }

    @Test
    @Tag("long")
    void worksUnderThePlainAndTheTurkishLocaleInAnAwkwardHome() throws Exception {
        // Through a script, so that this JVM's own encoding has no say.
        ProcessBuilder shell = gearloop.with("LANG", "C")
                .with("LC_ALL", "C")
                .with("GEARLOOP_JAVA_OPTIONS", "-Duser.language=tr -Duser.country=TR")
                .command()
                .command("sh", "-s", gearloop.launcher().toString());
        Gearloop.Run run = Gearloop.finish(shell, """
                export GEARLOOP_HOME="$HOME/ev içi 家" GEARLOOP_MEMORY_INJECTION_MAX_CHARS=500
                mkdir İŞ && cd İŞ
                sh "$1" call memory_remember 'INDIGO ırmağı Zürich' layer=episodic
                sh "$1" call schedule_create title=TITLE prompt=It 'weekly={"time":"9:00","time_zone":"ASIA/IRKUTSK","weekdays":"FRI"}'
                sh "$1" tick
                sh "$1" call memory_search 'indigo'
                sh "$1" call memory_tasks""");
        assertThat(run.err()).isEmpty();
        assertThat(run.out()).contains("episodic: INDIGO ırmağı Zürich", "Fridays at 09:00 Asia/Irkutsk: active");
    }

    @Test
    void inputPastALimitIsRefusedUnderASmallHeap() throws Exception {
        Gearloop small = gearloop.with("GEARLOOP_JAVA_OPTIONS", "-Xmx256m");
        Path huge = folder.resolve("huge.jsonl");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(300_000_000);
        }
        try (McpClient client = new McpClient(small)) {
            assertThat(client.call("memory_import", Map.of("path", huge.toString()))
                            .toString())
                    .contains("limit of 8,000,000");
            assertThat(client.call("memory_import", Map.of("path", huge.toString(), "format", "markdown"))
                            .toString())
                    .contains("limit of 8 MB");
            assertThat(client.call("memory_remember", Map.of("text", "x".repeat(9_000_000)))
                            .toString())
                    .contains("limit of 8,000,000");
            client.line("[".repeat(100_000));
            assertThat(client.next().toString()).contains("nesting depth");
            client.line("x".repeat(40_000_000));
            assertThat(client.next().toString()).contains("16 MB");
        }
        Files.move(huge, small.home().resolve("config.json"));
        assertThat(small.run("tools").err()).contains("limit of 1 MB").hasLineCount(1);
    }

    /** Each archive in homes/ was written by a release, and must open whole for ever. */
    @Test
    void homeOfVersionZeroOneOpensWhole() throws Exception {
        Gearloop.tool(
                gearloop.home(),
                "tar",
                "--no-same-owner",
                "-xzf",
                Path.of("src/test/homes/0.1.0.tar.gz").toAbsolutePath().toString());
        Gearloop.tool(
                gearloop.directory(),
                "sh",
                "-c",
                "git init && git remote add origin https://example.com/acme/shop.git");
        assertThat(gearloop.feed("/memory_status\n/schedule_list\n", "chat", "--session", "main")
                        .out())
                .contains("> The warehouse opens at dawn", "Nothing is learnt from 1 turn", "Stand-up", "Renewal");
        try (McpClient client = new McpClient(
                gearloop, "--set", "workspace.folder=" + gearloop.home().resolve("shared"))) {
            JsonNode hits = client.value("memory_search", Map.of("query", "", "archived", true))
                    .path("hits");
            assertThat(hits.findValuesAsString("text"))
                    .containsExactlyInAnyOrder(
                            "We deploy on Mondays",
                            "Release with:\n\n```\nmake release\n```",
                            "Zürich 部署",
                            "Port the lexer",
                            "The warehouse opens at dawn");
            assertThat(client.greeting.path("instructions").asString()).contains("goal: Port the lexer");
            client.value(
                    "memory_forget",
                    Map.of("id", client.value("memory_map", Map.of()).at("/store/forgotten/0"), "undo", true));
            assertThat(client.value("memory_search", Map.of("query", "fridge")).path("hits"))
                    .hasSize(1);
            assertThat(client.value("memory_status", Map.of())
                            .at("/queue/waiting")
                            .asInt())
                    .isEqualTo(1);
            assertThat(client.value("memory_tasks", Map.of()).path("tasks").findValuesAsString("state"))
                    .containsSubsequence("deleted", "paused");
            assertThat(client.value("workspace_recall", Map.of("key", "step"))
                            .path("value")
                            .asString())
                    .isEqualTo("one");
        }
        assertThat(gearloop.withEmbeddings().run("tick")).isEqualTo(new Gearloop.Run(0, "", ""));
    }

    @Test
    void homeOfVersionZeroTwoOpensWhole() throws Exception {
        Gearloop.tool(
                gearloop.home(),
                "tar",
                "--no-same-owner",
                "-xzf",
                Path.of("src/test/homes/0.2.0.tar.gz").toAbsolutePath().toString());
        Gearloop.tool(
                gearloop.directory(),
                "sh",
                "-c",
                "git init && git remote add origin https://example.com/acme/shop.git");

        Gearloop.Run run = gearloop.feed(
                "/memory_search query= archived=true\n/memory_status\n/schedule_list\n", "chat", "--session", "main");

        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .contains(
                        "> The warehouse opens at dawn",
                        "We deploy on Mondays",
                        "Zürich 部署",
                        "1 turn",
                        "Renewal",
                        "paused")
                .doesNotContain("Fridays", "fridge");
        assertThat(gearloop.run("tick")).isEqualTo(new Gearloop.Run(0, "", ""));
    }
}
