package dev.gearloop.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Texts;
import dev.gearloop.support.Threads;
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

/**
 * Runs a coding agent's program.
 *
 * @param directory an empty folder, so that the agent finds no project's files or instructions
 */
record AgentProcess(String program, Path directory, Map<String, String> environment) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(3);
    private static final int MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
    private static final int MAX_REASON = 300;
    // A hook's variables say that this is a part of the session that ran the hook.
    private static final Pattern OF_A_SESSION = Pattern.compile(
            "CLAUDECODE|CLAUDE_PROJECT_DIR|CLAUDE_ENV_FILE|CLAUDE_CODE_(ENTRYPOINT|SESSION.*|SSE_PORT)|CODEX_(THREAD_ID|SANDBOX.*)");

    /** Returns what it printed. */
    String run(List<String> arguments, String input) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(program), arguments.stream()).toList())
                .directory(DurableFiles.createFolder(directory).toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment()
                .keySet()
                .removeIf(name -> OF_A_SESSION.matcher(name).matches());
        builder.environment().put("GEARLOOP_HOOKS", "off");
        Process process = builder.start();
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
            if (!process.waitFor(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                throw new IOException(program + " did not answer within three minutes");
            }
            if (process.exitValue() != 0) {
                throw new IOException(program + " ended with status " + process.exitValue() + ": "
                        + lastLine(resultOf(output) + "\n" + resultOf(errors)));
            }
            resultOf(sent);
            return resultOf(output).strip();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            streams.shutdownNow();
        }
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
