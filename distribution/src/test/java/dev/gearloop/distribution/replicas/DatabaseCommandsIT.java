package dev.gearloop.distribution.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.Gearloop;
import dev.gearloop.postgres.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The program with {@code host.database}. */
@Tag("postgres")
class DatabaseCommandsIT {
    @RegisterExtension
    static final PostgresServer SERVER = new PostgresServer();

    @TempDir
    Path folder;

    private Gearloop replica(String home) throws IOException {
        return Gearloop.in(folder, home).with("GEARLOOP_HOST_DATABASE", SERVER.address());
    }

    @Test
    void homesActAsOne() throws Exception {
        Gearloop.Run written = replica("one")
                .feed(
                        "/memory_remember Tea at four\n/schedule_create title=Brew prompt=Brew after_seconds=600\n",
                        "chat");

        Gearloop.Run read = replica("two").feed("/memory_search tea\n/schedule_list\n/memory_tasks\n", "chat");

        assertThat(written.err() + read.err()).isEmpty();
        assertThat(read.out()).contains("Tea at four", "Brew").doesNotContain("orphaned", "restored");
    }

    @Test
    void doctorNamesAnOutageButNotTheAddress() throws Exception {
        SERVER.crash();

        Gearloop.Run doctor = replica("one").run("doctor");

        assertThat(doctor.status()).isEqualTo(1);
        assertThat(doctor.out() + doctor.err())
                .contains("The database cannot be reached")
                .doesNotContain(String.valueOf(SERVER.port()), PostgresServer.PASSWORD);
    }

    @Test
    void startWithoutADatabaseLoadsNoDriver() throws Exception {
        Path log = folder.resolve("classes.log");

        Gearloop.in(folder, "files")
                .with("GEARLOOP_JAVA_OPTIONS", "-Xlog:class+load:file=" + log)
                .value("memory_remember", Map.of("text", "Tea"));

        assertThat(log)
                .content()
                .contains("dev.gearloop.memory")
                .doesNotContain(" org.postgresql", " com.zaxxer", " org.flywaydb", " com.github.kagkarlsson");
    }

    /** Each dump in databases/ was written by a release, and must open whole for ever. */
    @Test
    void databaseOfVersionZeroTwoOpensWhole() throws Exception {
        SERVER.execute(Files.readString(Path.of("src/test/databases/0.2.0.sql")));
        Gearloop.tool(
                Gearloop.in(folder, "one").directory(),
                "sh",
                "-c",
                "git init && git remote add origin https://example.com/acme/shop.git");

        Gearloop.Run run = replica("one")
                .feed(
                        "/memory_search query= archived=true\n/memory_status\n/schedule_list\n/memory_remember Opens at dawn\n",
                        "chat");

        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .contains(
                        "We deploy on Mondays",
                        "Zürich 部署",
                        "The warehouse opens at dawn",
                        "1 turn",
                        "Renewal",
                        "Remembered")
                .doesNotContain("Fridays", "fridge");
    }
}
