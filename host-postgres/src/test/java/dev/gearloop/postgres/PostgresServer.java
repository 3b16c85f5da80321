package dev.gearloop.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.support.Sql;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A real server in a temporary folder for a class of tests, with an empty database for each test. */
public final class PostgresServer implements BeforeAllCallback, BeforeEachCallback, AfterAllCallback {
    public static final String PASSWORD = "test-password";

    private Path folder;
    private int port;
    private int databases;
    private boolean isUp;

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        folder = Files.createTempDirectory("gearloop-postgres-");
        try (ServerSocket free = new ServerSocket(0)) {
            port = free.getLocalPort();
        }
        start();
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        start();
        try (Connection connection = DriverManager.getConnection(address("postgres"))) {
            Sql.update(connection, "create database test" + ++databases);
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        crash();
        run("rm", "-rf", folder.toString());
    }

    /** Returns the value for {@code host.database}. */
    public String address() {
        return address("test" + databases);
    }

    public int port() {
        return port;
    }

    public synchronized void start() throws Exception {
        if (!isUp) {
            run("../.ci/postgres", "start", folder.toString(), String.valueOf(port));
            isUp = true;
        }
    }

    /** Stops the server without a checkpoint. */
    public synchronized void crash() throws Exception {
        run("../.ci/postgres", "crash", folder.toString());
        isUp = false;
    }

    /** Stops every process of the server where it is, or lets them go on. Connections stay open, as when a network fails. */
    public void freeze(boolean frozen) throws Exception {
        String server =
                Files.readAllLines(folder.resolve("data/postmaster.pid")).get(0);
        run("sh", "-c", "kill -$1 $2 && pkill -$1 -P $2", "sh", frozen ? "STOP" : "CONT", server);
    }

    public void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(address());
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Returns the first column of a query. */
    public List<String> column(String sql) throws SQLException, IOException {
        try (Connection connection = DriverManager.getConnection(address())) {
            return Sql.list(connection, sql, row -> row.getString(1));
        }
    }

    /** Returns every row of every table, as text. */
    public String everything() throws SQLException, IOException {
        StringBuilder all = new StringBuilder();
        for (String table : column("select tablename from pg_tables where schemaname = 'gearloop'")) {
            all.append(column("select whole::text from gearloop." + table + " whole"));
        }
        return all.toString();
    }

    private String address(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=gearloop&password=" + PASSWORD;
    }

    private static void run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
