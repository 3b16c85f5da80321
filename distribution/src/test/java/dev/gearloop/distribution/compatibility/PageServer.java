package dev.gearloop.distribution.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.distribution.Gearloop;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A running {@code gearloop serve}. */
final class PageServer implements AutoCloseable {
    private final HttpClient client = HttpClient.newHttpClient();
    private final Process process;
    private final URI address;

    PageServer(Gearloop gearloop) throws IOException {
        process = gearloop.command("serve", "--port", "0", "--no-open")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        address = URI.create(process.inputReader(UTF_8).readLine());
    }

    /** Sends a request such as {@code POST /api/new}. */
    HttpResponse<String> send(String route, String body) throws IOException, InterruptedException {
        return client.send(request(route, body), HttpResponse.BodyHandlers.ofString());
    }

    /** Returns the data of the first event of each of these names. */
    JsonNode firstEvents(List<String> names) throws IOException, InterruptedException {
        ObjectNode events = Gearloop.JSON.createObjectNode();
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
        try (Stream<String> stream = client.send(request("GET /api/events", ""), HttpResponse.BodyHandlers.ofLines())
                .body()) {
            Iterator<String> lines = stream.iterator();
            while (!events.propertyNames().containsAll(names) && System.nanoTime() < deadline && lines.hasNext()) {
                String line = lines.next();
                if (line.startsWith("event: ")) {
                    events.putIfAbsent(
                            line.substring("event: ".length()),
                            Gearloop.JSON.readTree(lines.next().substring("data: ".length())));
                }
            }
        }
        return events;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private HttpRequest request(String route, String body) {
        String[] methodAndPath = route.split(" ");
        return HttpRequest.newBuilder(address.resolve(methodAndPath[1] + "?" + address.getQuery()))
                .method(methodAndPath[0], HttpRequest.BodyPublishers.ofString(body))
                .build();
    }
}
