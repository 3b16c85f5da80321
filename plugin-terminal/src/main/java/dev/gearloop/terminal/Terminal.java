package dev.gearloop.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.ToolException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.StringNode;

/** One running or ended command. Thread-safe. */
final class Terminal {
    private static final int REPORT_LENGTH = 2_000;
    private static final long DRAIN_MILLIS = 2_000;
    private static final long PATTERN_POLL_MILLIS = 20;

    enum State {
        @JsonProperty("running")
        RUNNING,
        @JsonProperty("exited")
        EXITED,
        @JsonProperty("killed")
        KILLED
    }

    /** A terminal in a list. */
    record Summary(
            String name,
            String command,
            State state,
            @Nullable Integer exitCode) {
        String status() {
            return state == State.EXITED
                    ? "exited with code " + exitCode
                    : state.name().toLowerCase(Locale.ROOT);
        }
    }

    record Reading(Summary summary, Output.Page page) {}

    private final String name;
    private final String command;
    private final String mark;
    private final Process process;
    private final Output output = new Output();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final AtomicInteger awaitingExit = new AtomicInteger();
    private volatile boolean killed;

    Terminal(String name, String command, String mark, Process process) {
        this.name = name;
        this.command = command;
        this.mark = mark;
        this.process = process;
    }

    /** Starts taking in the output. The work, if there is any, ends with the command. */
    void watch(Optional<BackgroundWork.Piece> work) {
        Thread reader = daemon(this::takeOutput);
        daemon(() -> {
            try {
                process.waitFor();
                reader.join(DRAIN_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            // A caller that waits for the exit is about to learn of it, and needs no second report.
            boolean awaited = awaitingExit.get() > 0;
            String report = "The terminal " + StringNode.valueOf(name) + " "
                    + (killed ? "was killed" : "exited with code " + process.exitValue()) + ". Its last output:\n"
                    + scrollback(REPORT_LENGTH);
            work.ifPresent(awaited ? BackgroundWork.Piece::withdraw : piece -> piece.end(report));
            ended.countDown();
        });
    }

    boolean isRunning() {
        return ended.getCount() > 0;
    }

    Summary summary() {
        if (isRunning()) {
            return new Summary(name, command, State.RUNNING, /* exitCode= */ null);
        }
        return killed
                ? new Summary(name, command, State.KILLED, /* exitCode= */ null)
                : new Summary(name, command, State.EXITED, process.exitValue());
    }

    void send(String text) throws IOException {
        if (!process.isAlive()) {
            throw new ToolException("not_running", "That terminal has ended; terminal_read has its last output");
        }
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    synchronized Reading read() {
        Summary summary = summary();
        Output.Page page = output.read();
        if (summary.state() != State.RUNNING && page.more() == 0) {
            output.clear();
        }
        return new Reading(summary, page);
    }

    synchronized String scrollback(int length) {
        return output.tail(length);
    }

    /** Returns whether it ended in time. */
    boolean awaitExit(Duration limit) throws InterruptedException {
        awaitingExit.incrementAndGet();
        try {
            return ended.await(limit.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            awaitingExit.decrementAndGet();
        }
    }

    /** Returns the pattern's first match in the unread output, unless the command or the time ends first. */
    Optional<String> awaitPattern(Pattern pattern, Duration limit) throws InterruptedException {
        for (long start = System.nanoTime(); ; awaitExit(Duration.ofMillis(PATTERN_POLL_MILLIS))) {
            boolean last = !isRunning() || System.nanoTime() - start >= limit.toNanos();
            Optional<String> match =
                    pattern.matcher(unread()).results().map(MatchResult::group).findFirst();
            if (match.isPresent() || last) {
                return match;
            }
        }
    }

    void kill() {
        killed = killed || process.isAlive();
        Shell.kill(Stream.of(process), mark);
        try {
            boolean unused = ended.await(2 * DRAIN_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized String unread() {
        return output.unread();
    }

    private void takeOutput() {
        Escapes escapes = new Escapes(output);
        char[] buffer = new char[16 * 1024];
        try (Reader in = new InputStreamReader(process.getInputStream(), UTF_8)) {
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                synchronized (this) {
                    for (int index = 0; index < length; index++) {
                        escapes.accept(buffer[index]);
                    }
                }
            }
        } catch (IOException hungUp) {
            // This is how some systems say that the terminal's other end has closed.
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "gearloop-terminal");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
