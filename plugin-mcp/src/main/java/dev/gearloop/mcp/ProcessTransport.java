package dev.gearloop.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.Lines;
import dev.gearloop.support.Texts;
import dev.gearloop.support.Threads;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/**
 * A line of JSON per message, over a process's standard streams. The SDK's own transport gives the process every variable,
 * secrets too, does not say when it ends, and stalls after a line that is no message.
 */
final class ProcessTransport implements McpClientTransport {
    private static final int MAX_ERROR_LINE = 300;
    private static final int ERROR_LINES_KEPT = 5;

    private final String name;
    private final Process process;
    private final Consumer<String> onEnd;
    // On a thread of its own, because a server that hangs reads nothing.
    private final ExecutorService writer;
    private final Deque<String> lastErrors = new ConcurrentLinkedDeque<>();

    ProcessTransport(String name, Process process, Consumer<String> onEnd) {
        this.name = name;
        this.process = process;
        this.onEnd = onEnd;
        writer = Threads.queue("gearloop-mcp-" + name + "-in");
    }

    @Override
    public Mono<Void> connect(Function<Mono<McpSchema.JSONRPCMessage>, Mono<McpSchema.JSONRPCMessage>> handler) {
        return Mono.fromRunnable(() -> {
            Thread errors = Threads.named("gearloop-mcp-" + name + "-err").newThread(this::readErrors);
            errors.start();
            Threads.named("gearloop-mcp-" + name + "-out")
                    .newThread(() -> {
                        String cause = readMessages(
                                message -> handler.apply(Mono.just(message)).subscribe(), errors);
                        onEnd.accept(cause);
                        stop();
                    })
                    .start();
        });
    }

    @Override
    public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
        return Mono.fromRunnable(() -> writer.execute(() -> write(message)));
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return Transports.MAPPER.convertValue(data, type);
    }

    @Override
    public List<String> protocolVersions() {
        return List.of(
                ProtocolVersions.MCP_2024_11_05,
                ProtocolVersions.MCP_2025_03_26,
                ProtocolVersions.MCP_2025_06_18,
                ProtocolVersions.MCP_2025_11_25);
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.fromRunnable(this::stop);
    }

    /** Ends the input, as the protocol asks, then terminates and at last kills. A launcher such as npx has children. */
    private synchronized void stop() {
        if (writer.isShutdown()) {
            return;
        }
        List<ProcessHandle> family = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
        writer.execute(this::endInput);
        writer.shutdown();
        awaitExit(family, Duration.ofMillis(500));
        family.forEach(ProcessHandle::destroy);
        awaitExit(family, Duration.ofSeconds(2));
        family.forEach(ProcessHandle::destroyForcibly);
    }

    /** Returns why there are no more. */
    private String readMessages(Consumer<McpSchema.JSONRPCMessage> receiver, Thread errors) {
        try (InputStream out = process.getInputStream()) {
            for (byte[] line = Lines.next(out, Transports.MAX_MESSAGE_BYTES);
                    line != null;
                    line = Lines.next(out, Transports.MAX_MESSAGE_BYTES)) {
                if (line.length > Transports.MAX_MESSAGE_BYTES) {
                    return "it sent a message larger than the limit of 16 MB";
                }
                parse(new String(line, UTF_8)).ifPresent(receiver);
            }
            boolean exited = process.waitFor(1, TimeUnit.SECONDS);
            errors.join(500);
            return (exited ? "it ended with status " + process.exitValue() : "it closed its output")
                    + (lastErrors.isEmpty() ? "" : " (" + String.join(" ", lastErrors) + ")");
        } catch (IOException | InterruptedException e) {
            return "its output cannot be read: " + e.getMessage();
        }
    }

    private Optional<McpSchema.JSONRPCMessage> parse(String line) {
        try {
            return Optional.of(McpSchema.deserializeJsonRpcMessage(Transports.MAPPER, line));
        } catch (IOException | RuntimeException noMessage) {
            // Many servers print a greeting or their log here.
            keep(line);
            return Optional.empty();
        }
    }

    // Not logged: a server's log may repeat what a private session gave it.
    private void readErrors() {
        try (InputStream errors = process.getErrorStream()) {
            for (byte[] line = Lines.next(errors, MAX_ERROR_LINE);
                    line != null;
                    line = Lines.next(errors, MAX_ERROR_LINE)) {
                keep(new String(line, UTF_8));
            }
        } catch (IOException e) {
            keep(e.toString());
        }
    }

    private void keep(String line) {
        if (!line.isBlank() && !line.matches("\\s+at .*")) {
            lastErrors.add(Texts.oneLine(line, MAX_ERROR_LINE));
            if (lastErrors.size() > ERROR_LINES_KEPT) {
                lastErrors.poll();
            }
        }
    }

    private void write(McpSchema.JSONRPCMessage message) {
        try {
            OutputStream in = process.getOutputStream();
            in.write(Transports.MAPPER.writeValueAsBytes(message));
            in.write('\n');
            in.flush();
        } catch (IOException gone) {
            // The reader then says how it ended.
            process.toHandle().destroy();
        }
    }

    private void endInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException gone) {
            process.toHandle().destroy();
        }
    }

    private static void awaitExit(List<ProcessHandle> processes, Duration limit) {
        long start = System.nanoTime();
        while (processes.stream().anyMatch(ProcessHandle::isAlive) && System.nanoTime() - start < limit.toNanos()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }
}
