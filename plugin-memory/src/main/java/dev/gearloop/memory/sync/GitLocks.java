package dev.gearloop.memory.sync;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Git's own lock files. A killed process leaves one behind, and a user's git can hold one for as long as an editor is open. */
final class GitLocks {
    private static final Duration WAIT = Duration.ofSeconds(2);

    private GitLocks() {}

    /**
     * Waits a moment for a lock to go, and removes it if nothing can be holding it. The caller's own locks rule out
     * Gearloop's processes.
     *
     * @throws IOException if a git command is at work there
     */
    static void awaitOrClear(Path gitFolder, String name) throws IOException {
        Path lock = gitFolder.resolve(name + ".lock");
        long start = System.nanoTime();
        while (Files.exists(lock) && System.nanoTime() - start < WAIT.toNanos()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
        if (Files.notExists(lock)) {
            return;
        }
        Path real = gitFolder.toRealPath();
        Path repository = real.endsWith(".git") ? requireNonNull(real.getParent()) : real;
        if (ProcessHandle.allProcesses().anyMatch(process -> isGit(process) && mayWorkIn(process, repository))) {
            throw new IOException("A git command is at work in " + repository + ", and holds " + name
                    + ".lock. Memory waits until it ends");
        }
        Files.deleteIfExists(lock);
    }

    private static boolean isGit(ProcessHandle process) {
        return process.info()
                .command()
                .filter(command -> command.matches("(?i).*[/\\\\]git(-[a-z-]+)?(\\.exe)?"))
                .isPresent();
    }

    // Only Linux tells another process's directory. Elsewhere, any git may be the holder.
    private static boolean mayWorkIn(ProcessHandle process, Path repository) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
                    .startsWith(repository);
        } catch (IOException unknown) {
            return process.isAlive();
        }
    }
}
