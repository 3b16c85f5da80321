package dev.gearloop.web;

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
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import tools.jackson.core.JacksonException;

/** Serves the page on loopback. Every route needs the token. */
public final class WebServer {
    private final String token = UUID.randomUUID().toString().replace("-", "");
    private final Repeats repeats = new Repeats();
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
        WebServer web = new WebServer(
                new Api(harness, approvals, new SessionList(harness.sessions()), program.pluginsFolder()));
        // A first step now, so that plugins do their opening work even if no browser ever comes.
        web.api.open(Api.MAIN).start();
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
        Optional<String> key = request.header("Idempotency-Key");
        if (request.route().equals("GET /api/events")) {
            new Events(api, api.open(request.query("session").orElse(Api.MAIN))).stream(request);
        } else if (request.route().equals("GET /api/changes")) {
            request.reply(200, new Changes(api).since(request));
        } else if (!new Assets(token).serve(request)) {
            request.reply(
                    200, key.isPresent() ? repeats.once(key.get(), () -> api.answer(request)) : api.answer(request));
        }
    }
}
