package example.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packaged jar, with plugin jars beside it. If GEARLOOP_HOST_DATABASE is set, it uses that database. */
class SupportServiceIT {
    private final HttpClient http = HttpClient.newHttpClient();
    private String address;

    @Test
    @Timeout(180)
    void eachCustomerHasAMemoryAndTasksOfTheirOwn(@TempDir Path folder) throws Exception {
        try (LoopbackModel model = new LoopbackModel()) {
            Process service = start(folder, model);
            try {
                say("customer-1", "first", "memory_remember {\"text\": \"Invoices go to Lyon\"}");
                assertContains("Lyon", say("customer-1", "second", "Hello"));
                assertContains(
                        "Nothing found",
                        say("customer-2", "third", "memory_search {\"query\": \"\", \"scope\": \"all\"}"));

                say(
                        "customer-1",
                        "first",
                        "schedule_create {\"title\": \"Check\", \"prompt\": \"Look\", \"after_seconds\": 1}");
                while (!say("customer-1", UUID.randomUUID().toString(), "schedule_list {}")
                        .contains("delivered")) {
                    Thread.sleep(500);
                }

                assertContains("UP", get("/actuator/health"));
                assertContains("memory_remember", get("/actuator/metrics/gearloop.calls"));
            } finally {
                service.destroy();
                service.waitFor();
            }
        }
    }

    private Process start(Path folder, LoopbackModel model) throws Exception {
        Path plugins = Files.createDirectories(folder.resolve("plugins"));
        Files.copy(
                Path.of("../../distribution/target/gearloop/plugins/plugin-memory.jar"), plugins.resolve("memory.jar"));
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Path.of("target/embed-spring.jar").toAbsolutePath().toString(),
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--spring.ai.openai.base-url=" + model.baseUrl());
        command.environment().put("OPENAI_API_KEY", "placeholder");
        Path log = Path.of("target/service.log");
        Process service = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Matcher started = Pattern.compile("started on port (\\d+)").matcher("");
        while (!started.reset(Files.readString(log)).find()) {
            assertTrue(service.isAlive(), Files.readString(log));
            Thread.sleep(200);
        }
        address = "http://127.0.0.1:" + started.group(1);
        return service;
    }

    private String say(String customer, String conversation, String message) throws Exception {
        return send(HttpRequest.newBuilder(URI.create(address + "/chat/" + conversation))
                .headers("Customer", customer, "Content-Type", "text/plain")
                .POST(HttpRequest.BodyPublishers.ofString(message)));
    }

    private String get(String path) throws Exception {
        return send(HttpRequest.newBuilder(URI.create(address + path)));
    }

    private String send(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertEquals(200, response.statusCode(), response.body());
        return response.body();
    }

    private static void assertContains(String expected, String text) {
        assertTrue(text.contains(expected), text);
    }
}
