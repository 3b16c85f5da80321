package dev.gearloop.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One HTTP exchange. */
record Request(HttpExchange exchange) {
    private static final int MAX_BODY_BYTES = 1024 * 1024;
    private static final String POLICY = "Content-Security-Policy";
    private static final String SOURCES =
            "default-src 'none'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; script-src 'self'";
    private static final Pattern TOKEN_IN_PATH = Pattern.compile("/(\\p{XDigit}{32})/");
    private static final Map<String, String> HEADERS = Map.of(
            "X-Content-Type-Options", "nosniff",
            "Referrer-Policy", "no-referrer",
            "Cross-Origin-Resource-Policy", "same-origin");

    /** Refuses what another site or another user could have sent. */
    void authorise(String token) {
        int port = exchange.getLocalAddress().getPort();
        String host = header("Host").orElse("");
        if (!Set.of("127.0.0.1:" + port, "localhost:" + port).contains(host)
                || header("Origin")
                        .filter(origin -> !origin.equals("http://" + host))
                        .isPresent()) {
            throw new HttpError(403, "This server answers only its own page");
        }
        String given = header("Authorization")
                .map(value -> value.replaceFirst("^Bearer ", ""))
                .or(() -> query("token"))
                .or(this::tokenInPath)
                .orElse("");
        if (!MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8))) {
            throw new HttpError(401, "Open the whole address that gearloop serve printed; it changes at each start");
        }
    }

    String route() {
        return exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
    }

    Optional<String> query(String name) {
        return Stream.of(requireNonNullElse(exchange.getRequestURI().getRawQuery(), "")
                        .split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                .findFirst()
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8));
    }

    JsonNode body() throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            throw new HttpError(413, "The request is larger than the limit of 1 MB");
        }
        return Json.MAPPER.readTree(body);
    }

    /** Lets the reply have one inline script, as an import map must be. */
    void allowInlineScript(String nonce) {
        exchange.getResponseHeaders().set(POLICY, SOURCES + " 'nonce-" + nonce + "'");
    }

    /** Sends the headers, and returns the stream for the body. */
    OutputStream begin(int status, String type) throws IOException {
        exchange.getResponseHeaders()
                .set(POLICY, requireNonNullElse(exchange.getResponseHeaders().getFirst(POLICY), SOURCES));
        HEADERS.forEach(exchange.getResponseHeaders()::set);
        // Only the page's files have the token in their path, and they do not change while it holds.
        exchange.getResponseHeaders()
                .set(
                        "Cache-Control",
                        status == 200 && tokenInPath().isPresent() ? "private, max-age=86400" : "no-store");
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.sendResponseHeaders(status, 0);
        return exchange.getResponseBody();
    }

    void reply(int status, Object json) throws IOException {
        begin(status, "application/json").write(Json.MAPPER.writeValueAsBytes(json));
    }

    private Optional<String> tokenInPath() {
        Matcher start = TOKEN_IN_PATH.matcher(exchange.getRequestURI().getPath());
        return start.lookingAt() ? Optional.of(start.group(1)) : Optional.empty();
    }

    Optional<String> header(String name) {
        return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
    }
}
