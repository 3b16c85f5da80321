package dev.gearloop.connect.resident;

import dev.gearloop.connect.hook.HookHandler;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.host.Host;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The background host of one home. It runs the tasks that were made in coding agents, and otherwise only saves time. It never
 * reloads. When a file that it started from changes, it retires, and the next hook starts another.
 */
public final class Resident {
    private static final long WATCH_MILLIS = 500;
    private static final long HEARTBEAT_MILLIS = 250;
    // Past this, the caller takes the host for hung, and still has time to do the work itself.
    private static final Duration WORK_LIMIT = HookHandler.HOOK_LIMIT.plusSeconds(1);
    // So many callers in a row with other settings mean that the user has changed them.
    private static final int MAX_DECLINED = 3;
    private static final int MAX_REMEMBERED = 100;

    private final Program program;
    private final String signature;
    private final ResidentFolder folder;
    private final FileChannel lock;
    private final StartingFiles files;
    private final ServerSocketChannel server;
    private final FileStamp socket;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("gearloop-resident"));
    private final ExecutorService callers = Executors.newCachedThreadPool(Threads.named("gearloop-caller"));
    private final CompletableFuture<Answers> answers;
    // Neither the settings nor the files change under one host, so a verdict holds for good.
    private final Set<Caller> accepted = ConcurrentHashMap.newKeySet();
    private final IdleTicks ticks = new IdleTicks();
    private final AtomicInteger declinedInARow = new AtomicInteger();

    private volatile boolean needsSuccessor;

    private Resident(Program program, String signature, ResidentFolder folder, FileChannel lock) throws IOException {
        this.program = program;
        this.signature = signature;
        this.folder = folder;
        this.lock = lock;
        files = StartingFiles.of(program);
        server = folder.listen();
        socket = FileStamp.of(folder.socket());
        answers = CompletableFuture.supplyAsync(() -> new Answers(program), threads);
    }

    /** Serves the hooks that have these arguments until it retires, and returns the exit status. */
    public static int run(Program program, String signature) {
        try {
            ResidentFolder folder = new ResidentFolder(program.home());
            Optional<FileChannel> lock = folder.lock();
            if (lock.isPresent()) {
                new Resident(program, signature, folder, lock.get()).serve();
            }
            return 0;
        } catch (IOException | InterruptedException | UnsupportedOperationException e) {
            program.streams().problem(Streams.describe(e));
            return 1;
        }
    }

    private void serve() throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::retire));
        threads.execute(this::watch);
        try {
            while (true) {
                SocketChannel channel = server.accept();
                callers.execute(() -> converse(channel));
            }
        } catch (ClosedChannelException retired) {
            callers.shutdown();
            boolean unused = callers.awaitTermination(WORK_LIMIT.toSeconds(), TimeUnit.SECONDS);
            if (answers.isDone() && !answers.isCompletedExceptionally()) {
                // No hook may come before the next task is due.
                if (needsSuccessor && answers.join().hasTasks()) {
                    new ResidentStarter(program).start();
                }
                answers.join().finishTasks();
            }
        }
    }

    private void converse(SocketChannel channel) {
        try (Exchange exchange = new Exchange(channel)) {
            InputStream body = exchange.body();
            Future<String> answer = threads.submit(() -> answer(Caller.read(body), body.readAllBytes()));
            for (long start = System.nanoTime(); ; ) {
                try {
                    exchange.finish(answer.get(HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS));
                    return;
                } catch (TimeoutException working) {
                    if (System.nanoTime() - start < WORK_LIMIT.toNanos()) {
                        exchange.heartbeat();
                    }
                }
            }
        } catch (IOException | ExecutionException | InterruptedException e) {
            // The caller has gone, or now sees the answer break off and does the work itself.
        }
    }

    private String answer(Caller caller, byte[] event) throws IOException {
        if (!server.isOpen() || isOutdated() || !Program.installation().equals(Optional.of(caller.installation()))) {
            retire();
            return Answers.RETIRED;
        }
        // The caller's own process then says why no host starts.
        if (answers.handle((started, failure) -> failure != null).join()) {
            retire();
            return Answers.DECLINED;
        }
        if (!accepted.contains(caller)
                && !caller.isLike(signature, program, answers.join().host())) {
            if (declinedInARow.incrementAndGet() >= MAX_DECLINED) {
                retire();
                // That answer has the caller start another host, which the tasks need.
                return answers.join().hasTasks() ? Answers.RETIRED : Answers.DECLINED;
            }
            return Answers.DECLINED;
        }
        declinedInARow.set(0);
        if (accepted.size() >= MAX_REMEMBERED) {
            accepted.clear();
        }
        accepted.add(caller);
        ticks.afterHook(HookHandler.IdleWork.NONE);
        answers.join().startTasks();
        return answers.join().answer(caller, event, ticks::afterHook);
    }

    private void watch() {
        try {
            while (server.isOpen()) {
                Thread.sleep(WATCH_MILLIS);
                haltIfSocketIsGone();
                needsSuccessor = isOutdated();
                if (needsSuccessor
                        || (answers.isDone()
                                && isNoLongerNeeded(answers.join().host())
                                && !answers.join().hasTasks())) {
                    retire();
                }
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            retire();
        }
    }

    private boolean isNoLongerNeeded(Host host) {
        return ticks.advance(
                host, Duration.ofSeconds(host.settings(HarnessSettings.class).residentIdleSeconds()));
    }

    private boolean isOutdated() throws IOException {
        return !files.equals(StartingFiles.of(program));
    }

    // The home is being deleted, and closing the plugins would write into it again.
    private synchronized void haltIfSocketIsGone() throws IOException {
        if (server.isOpen() && FileStamp.of(folder.socket()).identity() != socket.identity()) {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
            Runtime.getRuntime().halt(0);
        }
    }

    /** Takes no more hooks, and makes way for a successor. Those that have begun are still answered. */
    private synchronized void retire() {
        try (lock;
                server) {
            if (server.isOpen()) {
                Files.deleteIfExists(folder.socket());
            }
        } catch (IOException e) {
            program.streams().problem(Streams.describe(e));
        }
    }
}
