package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.eclipse.jgit.transport.CredentialItem;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.UsernamePasswordCredentialsProvider;
import org.jspecify.annotations.Nullable;

/** The login for an https remote: the URL's own, the token setting, or else what git's credential helper knows. */
final class Credentials extends CredentialsProvider {
    private static final long HELPER_SECONDS = 10;

    private final @Nullable String token;

    Credentials(@Nullable String token) {
        this.token = token;
    }

    @Override
    public boolean isInteractive() {
        return false;
    }

    @Override
    public boolean supports(CredentialItem... items) {
        return new UsernamePasswordCredentialsProvider("", "").supports(items);
    }

    @Override
    public boolean get(URIish uri, CredentialItem... items) {
        String password = uri.getPass() != null ? uri.getPass() : token;
        Map<String, String> login = password != null ? Map.of("password", password) : askHelper(uri);
        String user = login.getOrDefault("username", requireNonNullElse(uri.getUser(), "x-access-token"));
        return login.containsKey("password")
                && new UsernamePasswordCredentialsProvider(user, login.get("password")).get(uri, items);
    }

    private static Map<String, String> askHelper(URIish uri) {
        ProcessBuilder builder = new ProcessBuilder("git", "-c", "credential.interactive=false", "credential", "fill")
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment()
                .putAll(Map.of(
                        "GIT_TERMINAL_PROMPT",
                        "0",
                        "GIT_ASKPASS",
                        "",
                        "SSH_ASKPASS",
                        "",
                        "GCM_INTERACTIVE",
                        "never",
                        "HOME",
                        System.getProperty("user.home")));
        try {
            Process helper = builder.start();
            try {
                try (Writer request = helper.outputWriter(UTF_8)) {
                    request.write("url=" + uri.toASCIIString() + "\n\n");
                }
                if (!helper.waitFor(HELPER_SECONDS, TimeUnit.SECONDS)) {
                    return Map.of();
                }
                return helper.inputReader(UTF_8)
                        .lines()
                        .map(line -> line.split("=", 2))
                        .filter(pair -> pair.length == 2)
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, last) -> last));
            } finally {
                helper.descendants().forEach(ProcessHandle::destroyForcibly);
                helper.destroyForcibly();
            }
        } catch (IOException noGit) {
            // The sync then reports that the remote wants a login.
            return Map.of();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Map.of();
        }
    }
}
