package dev.gearloop.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The page's files. They are served under a path that begins with the token, because a module's imports keep its path and
 * lose its query.
 */
record Assets(String token) {
    private static final Pattern NAME = Pattern.compile("GET (?:/\\p{XDigit}{32})?/((?:[a-z]+/)?[a-z-]+\\.(css|js))");
    private static final Map<String, String> LIBRARIES = Map.of(
            "lib/preact.js", "dist/preact.module.js",
            "lib/hooks.js", "hooks/dist/hooks.module.js");

    /** Returns false if the request is for no file. */
    boolean serve(Request request) throws IOException {
        Matcher name = NAME.matcher(request.route());
        if (request.route().equals("GET /")) {
            String nonce = UUID.randomUUID().toString();
            request.allowInlineScript(nonce);
            request.begin(200, "text/html")
                    .write(read("index.html")
                            .replace("{{token}}", token)
                            .replace("{{nonce}}", nonce)
                            .getBytes(UTF_8));
            return true;
        }
        if (!name.matches()) {
            return false;
        }
        String text = read(
                LIBRARIES.containsKey(name.group(1)) ? preactFolder() + LIBRARIES.get(name.group(1)) : name.group(1));
        request.begin(200, name.group(2).equals("js") ? "text/javascript" : "text/css")
                .write(text.getBytes(UTF_8));
        return true;
    }

    private static String preactFolder() throws IOException {
        Properties jar = new Properties();
        jar.load(new StringReader(read("/META-INF/maven/org.webjars.npm/preact/pom.properties")));
        return "/META-INF/resources/webjars/preact/" + jar.getProperty("version") + "/";
    }

    private static String read(String resource) throws IOException {
        try (InputStream file = Assets.class.getResourceAsStream(resource)) {
            if (file == null) {
                throw new HttpError(404, "There is no such file");
            }
            return new String(file.readAllBytes(), UTF_8);
        }
    }
}
