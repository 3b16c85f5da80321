package dev.gearloop.distribution;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A clean home for each test. */
public abstract class ProgramFixture {
    @TempDir
    public Path folder;

    public Gearloop gearloop;

    /** The first command that is no hook makes the class-data archive, without which every start is twice as slow. */
    @BeforeAll
    public static void makeClassArchive(@TempDir Path scratch) throws Exception {
        Gearloop.in(scratch, "home").run("--version");
    }

    @BeforeEach
    public void makeHome() throws IOException {
        folder = folder.toRealPath();
        gearloop = Gearloop.in(folder, "home");
    }

    /** Ends resident hosts and ticks, also those that are only starting, so that none writes while the folder is deleted. */
    @AfterEach
    public void killBackgroundProcesses() {
        String ofThisTest = "-Duser.home=" + folder + " ";
        await().pollDelay(Duration.ZERO)
                .during(Duration.ofMillis(200))
                .atMost(Duration.ofMinutes(1))
                .until(() -> {
                    List<ProcessHandle> left = ProcessHandle.allProcesses()
                            .filter(process ->
                                    process.info().commandLine().orElse("").contains(ofThisTest))
                            .toList();
                    for (ProcessHandle process : left) {
                        process.descendants().forEach(ProcessHandle::destroyForcibly);
                        process.destroyForcibly();
                    }
                    return left.isEmpty();
                });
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
