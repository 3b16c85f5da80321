package dev.gearloop.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gearloop.core.Harness;
import dev.gearloop.core.conversation.Approvals;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.host.HostException;
import dev.gearloop.support.Json;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/** Serves the page on loopback. Every route needs the token. */
public final class WebServer {
    private static final Pattern ASSET = Pattern.compile("GET /([a-z]+\\.(css|js))?");

    private final String token = UUID.randomUUID().toString().replace("-", "");
    private final Api api;

    private WebServer(Api api) {
        this.api = api;
    }

    /** Starts the harness and the server, and returns the page's address. */
    public static String start(Program program, int port) throws IOException {
        HttpServer server;
        try {
            System.setProperty("sun.net.httpserver.nodelay", "true");
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (BindException e) {
            throw new IOException(
                    "Cannot listen on port " + port + " (" + e.getMessage() + "); choose another with --port", e);
        }
        Approvals approvals = new Approvals();
        Harness harness = program.start(Program.Mode.OWN_CHAT, host -> host.approver(approvals));
        WebServer web = new WebServer(new Api(harness, approvals, program.pluginsFolder()));
        // A first step now, so that plugins do their opening work even if no browser ever comes.
        web.api.open("main").start();
        harness.startTasks();
        server.setExecutor(Executors.newCachedThreadPool(Threads.named("gearloop-web")));
        server.createContext("/", web::handle);
        server.start();
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/?token=" + web.token;
    }

    private void handle(HttpExchange exchange) throws IOException {
        Request request = new Request(exchange);
        try (exchange) {
            try {
                request.authorise(token);
                route(request);
            } catch (IOException | RuntimeException e) {

                String message =
                        e instanceof JacksonException json ? Json.explain(json) : String.valueOf(e.getMessage());
                // Once a reply has begun, a failure means that the browser has gone.
                if (exchange.getResponseCode() < 0) {
                    request.reply(status(e), Map.of("error", message));
                }
            }
        }
    }

    private static int status(Exception failure) {
        if (failure instanceof HttpError error) {
            return error.status;
        }
        boolean callersFault = failure instanceof JacksonException
                || failure instanceof HostException
                || failure instanceof UsageException
                || failure instanceof IllegalArgumentException;
        return callersFault ? 400 : 500;
    }

    private void route(Request request) throws IOException {
        Matcher asset = ASSET.matcher(request.route());
        if (request.route().equals("GET /api/events")) {
            new Events(api, api.open(request.query("session").orElse("main"))).stream(request);
        } else if (asset.matches()) {
            try (InputStream file =
                    WebServer.class.getResourceAsStream(requireNonNullElse(asset.group(1), "index.html"))) {
                if (file == null) {
                    throw new HttpError(404, "There is no such file");
                }
                String text = new String(file.readAllBytes(), UTF_8).replace("{{token}}", token);
                request.begin(
                                200,
                                "text/"
                                        + requireNonNullElse(asset.group(2), "html")
                                                .replace("js", "javascript"))
                        .write(text.getBytes(UTF_8));
            }
        } else {
            request.reply(200, api.answer(request));
        }
    }
}
