package dev.gearloop.distribution.replicas;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.distribution.Gearloop;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;

/** A {@link Replica} that a test asks and kills. */
final class ReplicaProcess implements AutoCloseable {
    private final Path folder;
    private final String name;
    private final String database;
    private int homes;
    private volatile Process process;

    ReplicaProcess(Path folder, String name, String database) throws IOException {
        this.folder = folder;
        this.name = name;
        this.database = database;
        start();
    }

    /** Returns a failure if the process is killed first. */
    synchronized Replica.Answer ask(String customer, String tool, Object argument) {
        Process asked = process;
        try {
            String text = argument instanceof String plain ? plain : Gearloop.JSON.writeValueAsString(argument);
            asked.outputWriter(UTF_8)
                    .append(String.join("\t", customer, tool, text))
                    .append('\n')
                    .flush();
            String line = asked.inputReader(UTF_8).readLine();
            return line == null ? new Replica.Answer(false, "") : Gearloop.JSON.readValue(line, Replica.Answer.class);
        } catch (IOException | JacksonException killed) {
            return new Replica.Answer(false, "");
        }
    }

    /** Kills it, and starts another, with the same disk or with an empty one. */
    void replace(boolean keepsDisk) throws IOException {
        close();
        homes += keepsDisk ? 0 : 1;
        start();
    }

    /** Stops it where it is, with its connections open, as when its machine loses power. */
    void freeze() throws Exception {
        Gearloop.tool(folder, "kill", "-STOP", String.valueOf(process.pid()));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private void start() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                Path.of("target/test-classes").toAbsolutePath()
                        + File.pathSeparator
                        + Gearloop.INSTALLATION.resolve("lib/*"),
                Replica.class.getName(),
                folder.resolve("plugins").toString(),
                folder.resolve("deliveries").toString());
        builder.environment()
                .put("GEARLOOP_HOME", folder.resolve(name + "-" + homes).toString());
        builder.environment().put("GEARLOOP_HOST_DATABASE", database);
        process = builder.redirectError(ProcessBuilder.Redirect.appendTo(
                        folder.resolve(name + ".log").toFile()))
                .start();
    }
}
