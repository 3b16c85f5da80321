package dev.gearloop.connect.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.ProcessIdentity;
import dev.gearloop.support.VersionedJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.core.JacksonException;

/** The files by which hooks and other commands find a home's resident host. */
public final class ResidentFolder {
    private static final int BACKLOG = 128;
    private static final int MAX_SOCKET_PATH_BYTES = 100;
    private static final Duration LOCK_WAIT = Duration.ofSeconds(2);
    private static final Duration STOP_WAIT = Duration.ofSeconds(15);

    private final Path folder;

    public ResidentFolder(Path home) {
        folder = home.resolve("data/host/resident");
    }

    /** Returns the resident host's process, if one runs. */
    public Optional<ProcessHandle> process() throws IOException {
        try {
            return VersionedJson.read(processFile(), ProcessIdentity.class)
                    .elsewhere()
                    .filter(process -> process.info().command().isPresent());
        } catch (FileNotFoundException | JacksonException none) {
            return Optional.empty();
        }
    }

    /** Asks the resident host to end, and kills it if it does not. Returns whether there was one. */
    public boolean stop() throws IOException {
        Optional<ProcessHandle> process = process();
        process.ifPresent(ProcessHandle::destroy);
        awaitEnd(process);
        kill();
        return process.isPresent();
    }

    /** Kills a host that hangs, which frees the locks that it holds. Everything that it writes survives a kill. */
    public void kill() throws IOException {
        Optional<ProcessHandle> process = process();
        process.ifPresent(running -> {
            running.descendants().forEach(ProcessHandle::destroy);
            running.destroyForcibly();
        });
        awaitEnd(process);
    }

    /** Takes the right to be the resident host, for as long as the channel stays open. */
    Optional<FileChannel> lock() throws IOException, InterruptedException {
        Files.setPosixFilePermissions(DurableFiles.createFolder(folder), PosixFilePermissions.fromString("rwx------"));
        FileChannel channel =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        for (long start = System.nanoTime(); channel.tryLock() == null; Thread.sleep(20)) {
            if (System.nanoTime() - start > LOCK_WAIT.toNanos()) {
                channel.close();
                return Optional.empty();
            }
        }
        return Optional.of(channel);
    }

    /** Opens the socket, and tells the hooks that wait for it. */
    ServerSocketChannel listen() throws IOException {
        DurableFiles.replaceUnderLockWithoutFlush(processFile(), VersionedJson.encode(ProcessIdentity.SELF));
        Files.deleteIfExists(socket());
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        if (socket().toString().getBytes(UTF_8).length <= MAX_SOCKET_PATH_BYTES) {
            server.bind(UnixDomainSocketAddress.of(socket()), BACKLOG);
        } else {
            bindThroughLink(server);
        }
        Files.setPosixFilePermissions(socket(), PosixFilePermissions.fromString("rw-------"));
        Files.deleteIfExists(folder.resolve("starting"));
        return server;
    }

    Path socket() {
        return folder.resolve("socket");
    }

    private void bindThroughLink(ServerSocketChannel server) throws IOException {
        Path scratch = Files.createTempDirectory("gearloop-");
        Path link = Files.createSymbolicLink(scratch.resolve("home"), folder);
        try {
            server.bind(UnixDomainSocketAddress.of(link.resolve("socket")), BACKLOG);
        } finally {
            Files.delete(link);
            Files.delete(scratch);
        }
    }

    private Path processFile() {
        return folder.resolve("process.json");
    }

    // A process that has ended stays "alive" until its parent notices, but no longer has a command.
    private static void awaitEnd(Optional<ProcessHandle> process) {
        long start = System.nanoTime();
        while (process.flatMap(running -> running.info().command()).isPresent()
                && System.nanoTime() - start < STOP_WAIT.toNanos()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }
}
