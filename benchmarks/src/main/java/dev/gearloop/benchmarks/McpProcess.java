package dev.gearloop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A server on stdio, asked one thing at a time. */
final class McpProcess implements AutoCloseable {
    private final Process process;
    private final BufferedReader replies;
    private final Writer requests;
    private int lastId;

    McpProcess(ProcessBuilder builder) throws IOException {
        process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        replies = process.inputReader(UTF_8);
        requests = process.outputWriter(UTF_8);
        request(
                "initialize",
                Map.of(
                        "protocolVersion",
                        "2025-11-25",
                        "capabilities",
                        Map.of(),
                        "clientInfo",
                        Map.of("name", "benchmark", "version", "1")));
        requests.write("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n");
    }

    String call(String tool, Map<String, ?> arguments) throws IOException {
        return request("tools/call", Map.of("name", tool, "arguments", arguments));
    }

    /** Returns the most memory that the process has had resident, in megabytes. Linux alone tells. */
    double peakMegabytes() throws IOException {
        return peakMegabytes(process.pid());
    }

    static double peakMegabytes(long pid) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                .sum();
    }

    @Override
    public void close() throws IOException {
        requests.close();
        process.onExit().join();
    }

    private String request(String method, Map<String, ?> parameters) throws IOException {
        requests.write(Bench.JSON.writeValueAsString(
                        Map.of("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", parameters))
                + "\n");
        requests.flush();
        String reply = replies.readLine();
        if (reply == null || !reply.contains("\"result\"") || reply.contains("\"isError\":true")) {
            throw new IOException(method + " failed: " + reply);
        }
        return reply;
    }
}
