package dev.gearloop.distribution;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gearloop.connect.resident.ResidentFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A clean home for each test. */
public abstract class ProgramFixture {
    @TempDir
    public Path folder;

    public Gearloop gearloop;

    @BeforeEach
    public void makeHome() throws IOException {
        folder = folder.toRealPath();
        gearloop = Gearloop.in(folder, "home");
    }

    @AfterEach
    public void stopResidentHosts() throws IOException {
        try (Stream<Path> homes = Files.list(folder)) {
            for (Path home : homes.toList()) {
                new ResidentFolder(home).kill();
            }
        }
    }

    public String bareRemote() throws Exception {
        Gearloop.tool(folder.resolve("remote.git"), "git", "init", "--bare");
        return folder.resolve("remote.git").toString();
    }

    /** Runs a script with mounts of its own, in which $G is the program. */
    public Gearloop.Run withOwnMounts(String script) throws Exception {
        assumeTrue(
                Gearloop.finish(new ProcessBuilder("sh", "-c", "unshare -rm true"), "")
                                .status()
                        == 0,
                "needs user namespaces");
        return Gearloop.finish(
                gearloop.with("G", "sh " + gearloop.launcher()).command().command("unshare", "-rm", "sh", "-c", script),
                "");
    }
}
