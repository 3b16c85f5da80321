package dev.gearloop.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;

/** An MCP server over stdio that can misbehave. Its argument is a folder in which it leaves notes for the test. */
public final class SampleServer {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final String TOOLS = """
        [{"name":"echo.text","description":"Echoes.","annotations":{"readOnlyHint":true,"openWorldHint":false},
          "inputSchema":{"type":"object","properties":{"text":{"$ref":"#/$defs/text"}},"$defs":{"text":{"type":"string"}}},
          "outputSchema":{"type":"object","required":["length"]}},
         {"name":"write","inputSchema":{"type":"object"}},
                     {"name":"odd","annotations":{"readOnlyHint":"yes"},"inputSchema":{"type":"object","properties":{
                       "pair":{"items":[{"type":"string"}]},"size":{"minimum":0,"exclusiveMinimum":true},"word":{"pattern":"^[^[]+$"}}}},
         {"name":"draw","inputSchema":{"type":"object"}},
         {"name":"fail","inputSchema":{"type":"object"}},
         {"name":"wait","inputSchema":{"type":"object"}},
         {"name":"grow","inputSchema":{"type":"object"}},
         {"name":"variables","inputSchema":{"type":"object"}},
         {"name":"crash","inputSchema":{"type":"object"}}]""";

    private final ArrayNode tools = JSON.readTree(TOOLS).asArray();
    private final Path notes;
    private JsonNode waiting;

    private SampleServer(Path notes) {
        this.notes = notes;
    }

    static Map<String, Object> settings(Path notes) {
        return new HashMap<>(Map.of(
                "command",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "args",
                List.of(
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SampleServer.class.getName(),
                        notes.toString())));
    }

    public static void main(String[] arguments) throws IOException {
        SampleServer server = new SampleServer(Path.of(arguments[0]));
        Files.writeString(
                server.notes.resolve("pid"),
                String.valueOf(ProcessHandle.current().pid()));
        System.out.println("Welcome, which is no JSON");
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            server.handle(JSON.readTree(line));
        }
    }

    private void handle(JsonNode request) throws IOException {
        switch (request.path("method").asString()) {
            case "initialize" ->
                reply(
                        request,
                        Map.of(
                                "protocolVersion",
                                "2025-06-18",
                                "capabilities",
                                Map.of("tools", Map.of("listChanged", true)),
                                "serverInfo",
                                Map.of("name", "sample", "version", "1")));
            case "ping" -> reply(request, Map.of());
            case "tools/list" -> reply(request, Map.of("tools", tools));
            case "tools/call" -> call(request);
            case "notifications/cancelled" ->
                Files.writeString(
                        notes.resolve("cancelled"),
                        String.valueOf(request.at("/params/requestId").equals(waiting)));
            default -> {}
        }
    }

    private void call(JsonNode request) {
        String text = request.at("/params/arguments/text").asString("");
        switch (request.at("/params/name").asString()) {
            case "echo.text" ->
                reply(request, Map.of("content", content(text), "structuredContent", Map.of("length", text.length())));
            case "draw" ->
                reply(
                        request,
                        Map.of("content", List.of(Map.of("type", "image", "mimeType", "image/png", "data", "AQID"))));
            case "odd" ->
                reply(
                        request,
                        Map.of("content", List.of(Map.of("type", "video"), Map.of("type", "text", "text", "Filmed"))));
            case "fail" -> reply(request, Map.of("content", content("No such page"), "isError", true));
            case "variables" ->
                reply(
                        request,
                        Map.of("content", content(new TreeSet<>(System.getenv().keySet()).toString())));
            case "wait" -> {
                waiting = request.get("id");
                send(Map.of(
                        "jsonrpc",
                        "2.0",
                        "method",
                        "notifications/progress",
                        "params",
                        Map.of(
                                "progressToken",
                                request.at("/params/_meta/progressToken"),
                                "progress",
                                0.5,
                                "total",
                                1)));
            }
            case "grow" -> {
                tools.addObject().put("name", "grown").putObject("inputSchema").put("type", "object");
                send(Map.of("jsonrpc", "2.0", "method", "notifications/tools/list_changed"));
                reply(request, Map.of("content", content("Done")));
            }
            case "crash" -> {
                System.err.println("Out of luck");
                Runtime.getRuntime().halt(3);
            }
            default -> reply(request, Map.of("content", content("Done")));
        }
    }

    private static Object content(String text) {
        return List.of(Map.of("type", "text", "text", text));
    }

    private static void reply(JsonNode request, Object result) {
        send(Map.of("jsonrpc", "2.0", "id", request.get("id"), "result", result));
    }

    private static void send(Object message) {
        System.out.writeBytes((JSON.writeValueAsString(message) + "\n").getBytes(UTF_8));
    }
}
