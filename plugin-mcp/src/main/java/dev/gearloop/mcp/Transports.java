package dev.gearloop.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.PluginContext;
import dev.gearloop.support.UserPaths;
import dev.gearloop.support.Variables;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpClientTransport;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Opens the way to a server that its settings describe. */
final class Transports {
    static final int MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
    // Given explicitly, because the SDK would look for one through the context class loader.
    static final McpJsonMapper MAPPER =
            new JacksonMcpJsonMapper(JsonMapper.builder().build());

    private Transports() {}

    /** Starts the server's process, if it has one. {@code onEnd} hears why that ended. */
    static McpClientTransport open(String name, ServerSettings settings, PluginContext context, Consumer<String> onEnd)
            throws IOException {
        Map<String, String> environment = new HashMap<>(context.environment());
        environment.putAll(settings.env());
        // The server's arguments may name a secret that its environment is not given.
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.putAll(environment);
        if (settings.timeoutSeconds() < 1) {
            throw new IOException("its timeoutSeconds must be 1 or more");
        }
        if ("sse".equalsIgnoreCase(settings.type())) {
            throw new IOException("the old SSE transport is not supported; use the server's streamable HTTP address");
        }
        if (settings.url() != null && settings.commandLine().isEmpty()) {
            return overHttp(Variables.expand(settings.url(), variables), settings.headers(), context.httpClient());
        }
        if (settings.commandLine().isEmpty() || settings.url() != null) {
            throw new IOException("it needs either a command or a url");
        }
        List<String> command = settings.commandLine().stream()
                .map(word -> Variables.expand(word, variables))
                .collect(Collectors.toCollection(ArrayList::new));
        Path directory = UserPaths.resolve(
                        Path.of(""), Variables.expand(requireNonNullElse(settings.cwd(), ""), variables))
                .toAbsolutePath();
        if (!Files.isDirectory(directory)) {
            throw new IOException("its cwd " + directory + " is no folder");
        }
        command.set(0, locate(command.get(0), directory, environment).toString());
        ProcessBuilder process = new ProcessBuilder(command).directory(directory.toFile());
        process.environment().clear();
        process.environment().putAll(environment);
        process.environment().merge(McpPluginFactory.STARTED_BY, McpPluginFactory.mark(context), String::concat);
        return new ProcessTransport(name, process.start(), onEnd);
    }

    // Java would search its own PATH and not the server's, and on Windows it finds no npx.cmd.
    private static Path locate(String program, Path directory, Map<String, String> environment) throws IOException {
        String search = environment.getOrDefault("PATH", environment.getOrDefault("Path", ""));
        Stream<Path> places = program.contains("/") || program.contains(File.separator)
                ? Stream.of(UserPaths.resolve(directory, program))
                : Stream.of(search.split(File.pathSeparator))
                        .map(folder -> directory.resolve(folder).resolve(program));
        List<String> endings = File.separatorChar == '/' ? List.of("") : List.of(".exe", ".cmd", ".bat", "");
        return places.flatMap(place -> endings.stream().map(ending -> Path.of(place + ending)))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new IOException("the program '" + program + "' was not found"
                        + (program.contains(" ") ? "; its arguments belong in args" : "")));
    }

    private static McpClientTransport overHttp(String url, Map<String, String> headers, HttpClient client)
            throws IOException {
        if (!url.matches("(?i)https?://\\S+")) {
            throw new IOException("its url must begin with http:// or https://");
        }
        HttpRequest.Builder request = HttpRequest.newBuilder();
        headers.forEach(request::header);
        return HttpClientStreamableHttpTransport.builder(url)
                .endpoint(url)
                .jsonMapper(MAPPER)
                .clientBuilder(building(client))
                .requestBuilder(request)
                .maxResponseSize(MAX_MESSAGE_BYTES)
                .build();
    }

    /** The SDK takes only a builder, and never closes what it builds. */
    private static HttpClient.Builder building(HttpClient client) {
        return (HttpClient.Builder) Proxy.newProxyInstance(
                Transports.class.getClassLoader(),
                new Class<?>[] {HttpClient.Builder.class},
                (builder, method, arguments) -> method.getName().equals("build") ? client : builder);
    }
}
