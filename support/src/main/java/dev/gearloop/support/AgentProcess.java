package dev.gearloop.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a coding agent's program once, with no shell between. At the time limit it is ended, with its descendants. */
public record AgentProcess(String program, Path directory, Map<String, String> environment, Duration timeLimit) {
    private static final int MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
    private static final int MAX_REASON = 300;
    // A hook's variables say that this is a part of the session that ran the hook.
    private static final Pattern OF_A_SESSION = Pattern.compile(
            "CLAUDECODE|CLAUDE_PROJECT_DIR|CLAUDE_ENV_FILE|CLAUDE_CODE_(ENTRYPOINT|SESSION.*|SSE_PORT)|CODEX_(THREAD_ID|SANDBOX.*)");

    /** Returns what it printed. */
    public String run(List<String> arguments, String input) throws IOException, InterruptedException {
        return finish(start(arguments), input);
    }

    public Process start(List<String> arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(program), arguments.stream()).toList())
                .directory(directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment()
                .keySet()
                .removeIf(name -> OF_A_SESSION.matcher(name).matches());
        return builder.start();
    }

    /** Gives a started program its input, and returns what it printed. */
    public String finish(Process process, String input) throws IOException, InterruptedException {
        ExecutorService streams = Executors.newCachedThreadPool(Threads.named("gearloop-agent"));
        try {
            Future<String> output = streams.submit(() -> read(process.getInputStream()));
            Future<String> errors = streams.submit(() -> read(process.getErrorStream()));
            Future<?> sent = streams.submit(() -> {
                try (OutputStream in = process.getOutputStream()) {
                    in.write(input.getBytes(UTF_8));
                }
                return input;
            });
            if (!process.waitFor(timeLimit.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new IOException(program + " was stopped at its time limit of " + timeLimit.toSeconds() + " s");
            }
            if (process.exitValue() != 0) {
                throw new IOException(program + " ended with status " + process.exitValue() + ": "
                        + Stream.of(lastLine(resultOf(output)), lastLine(resultOf(errors)))
                                .filter(line -> !line.isEmpty())
                                .collect(joining("; ")));
            }
            resultOf(sent);
            return resultOf(output).strip();
        } finally {
            kill(process.toHandle());
            streams.shutdownNow();
        }
    }

    /** Ends a process with its descendants. It goes first, so that it starts no more. */
    public static void kill(ProcessHandle process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private <T> T resultOf(Future<T> stream) throws IOException, InterruptedException {
        try {
            return stream.get(5, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("The exchange with " + program + " broke off", e);
        }
    }

    private static String read(InputStream stream) throws IOException {
        try (stream) {
            String text = new String(stream.readNBytes(MAX_OUTPUT_BYTES), UTF_8);
            stream.transferTo(OutputStream.nullOutputStream());
            return text;
        }
    }

    // Earlier lines may repeat the input.
    private static String lastLine(String text) {
        return Texts.oneLine(text.strip().replaceFirst("(?s).*\\n", ""), MAX_REASON);
    }
}
