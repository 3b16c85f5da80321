package dev.gearloop.memory.sync;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.gearloop.host.ToolResult;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubHarness;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.config.keys.AuthorizedKeysAuthenticator;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Syncs with real servers on loopback. */
class RemoteTest extends MemoryFixture {
    private final String realHome = System.getProperty("user.home");
    private final SSLSocketFactory realTrust = HttpsURLConnection.getDefaultSSLSocketFactory();

    @BeforeEach
    void prepare() throws Exception {
        System.setProperty("user.home", folder.toString());
        git(folder.resolve("remote.git"), "init", "--bare");
        rememberGlobally(main, "My note");
    }

    @AfterEach
    void restore() {
        System.setProperty("user.home", realHome);
        HttpsURLConnection.setDefaultSSLSocketFactory(realTrust);
    }

    private void assertArrives(StubHarness other) {
        assertThat(main.value("memory_sync", "{}").path("pushed").asBoolean()).isTrue();
        assertThat(other.main().value("memory_sync", "{}").path("pulled").asBoolean())
                .isTrue();
        assertThat(search(other.main(), "note")).containsExactly("My note");
    }

    private void run(String... command) throws Exception {
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    void httpsWorksWithATokenOrACredentialHelperAndNeverPrompts() throws Exception {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(trustedCertificate()));
        server.createContext("/", this::serveGit).setAuthenticator(new BasicAuthenticator("git") {
            @Override
            public boolean checkCredentials(String user, String password) {
                return password.equals("opensesame");
            }
        });
        server.start();
        try {
            String url = "https://localhost:" + server.getAddress().getPort() + "/remote.git";
            stub.restartWith("memory.remote", url);
            assertThat(main.call("memory_sync", "{}").text()).contains("sync_login", "memory.token");
            stub.restartWith("memory.token", "opensesame");
            write(
                    ".gitconfig",
                    "[commit]\ngpgsign = true\n[credential]\nhelper = \"!f() { echo username=me; echo password=opensesame; }; f\"\n");
            assertArrives(machine("laptop", "remote", url));
        } finally {
            server.stop(0);
        }
        assertThat(main.call("memory_sync", "{}").text()).contains("sync_offline");
    }

    @Test
    void sshUsesTheUsersKeysAndConfiguration() throws Exception {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(bin -> Files.isExecutable(Path.of(bin, "ssh-keygen"))),
                "needs an ssh client");
        run("ssh-keygen", "-q", "-t", "ecdsa", "-N", "", "-f", "key");
        try (SshServer server = SshServer.setUpDefaultServer()) {
            server.setHost("localhost");
            server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
            server.setPublickeyAuthenticator(new AuthorizedKeysAuthenticator(folder.resolve("authorized")));
            server.setCommandFactory((channel, command) -> new GitOverSsh(command));
            server.start();
            Path config = write(
                    "ssh_config",
                    "Host notes\nHostName localhost\nPort %d\nIdentityFile %s\nIdentitiesOnly yes\nUserKnownHostsFile %s\nStrictHostKeyChecking accept-new\n"
                            .formatted(server.getPort(), folder.resolve("key"), folder.resolve("known")));
            String ssh = "[\"ssh\",\"-F\",\"" + config + "\"]";
            String url = "git@notes:" + folder.resolve("remote.git");
            stub.restartWith("memory.remote", url);
            stub.restartWith("memory.sshCommand", ssh);
            assertThat(main.call("memory_sync", "{}").text()).contains("sync_login");
            Files.copy(folder.resolve("key.pub"), folder.resolve("authorized"));
            assertArrives(machine("laptop", "remote", url, "sshCommand", ssh));
        }
    }

    @Test
    void remoteThatHangsBlocksNoWriteAndIsReported() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            stub.restartWith("memory.remote", "http://localhost:" + silent.getLocalPort() + "/remote.git");
            CompletableFuture<ToolResult> sync = CompletableFuture.supplyAsync(() -> main.call("memory_sync", "{}"));
            try (Socket ignored = silent.accept()) {
                rememberGlobally(main, "Another note");
                assertThat(main.start()).contains("Another note");
                assertThat(sync).isNotDone();
                assertThat(sync.get().text()).contains("sync_offline");
            }
        }
    }

    private SSLContext trustedCertificate() throws Exception {
        run(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=dns:localhost",
                "-keystore",
                "server.p12",
                "-storepass",
                "testing");
        KeyStore keys = KeyStore.getInstance(folder.resolve("server.p12").toFile(), "testing".toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
        own.init(keys, "testing".toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(keys);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        HttpsURLConnection.setDefaultSSLSocketFactory(tls.getSocketFactory());
        return tls;
    }

    /** Runs git's own HTTP backend. */
    private void serveGit(HttpExchange exchange) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("git", "http-backend");
        builder.environment()
                .putAll(Map.of(
                        "GIT_PROJECT_ROOT",
                        folder.toString(),
                        "GIT_HTTP_EXPORT_ALL",
                        "1",
                        "REMOTE_USER",
                        "me",
                        "REQUEST_METHOD",
                        exchange.getRequestMethod(),
                        "PATH_INFO",
                        exchange.getRequestURI().getPath(),
                        "QUERY_STRING",
                        requireNonNullElse(exchange.getRequestURI().getQuery(), ""),
                        "CONTENT_TYPE",
                        requireNonNullElse(exchange.getRequestHeaders().getFirst("Content-Type"), ""),
                        "HTTP_CONTENT_ENCODING",
                        requireNonNullElse(exchange.getRequestHeaders().getFirst("Content-Encoding"), "")));
        Process backend = builder.start();
        try (OutputStream request = backend.getOutputStream()) {
            exchange.getRequestBody().transferTo(request);
        }
        String[] response =
                new String(backend.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1).split("\r\n\r\n", 2);
        response[0]
                .lines()
                .map(header -> header.split(": ", 2))
                .forEach(header -> exchange.getResponseHeaders().add(header[0], header[1]));
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream body = exchange.getResponseBody()) {
            body.write(response[1].getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    /** Runs the requested git command with its bytes untouched. */
    private static final class GitOverSsh extends org.apache.sshd.server.command.AbstractCommandSupport {
        GitOverSsh(String command) {
            super(command, null);
        }

        @Override
        public void run() {
            try {
                Process git = new ProcessBuilder("sh", "-c", getCommand()).start();
                new Thread(() -> pump(getInputStream(), git.getOutputStream())).start();
                pump(git.getInputStream(), getOutputStream());
                onExit(git.waitFor());
            } catch (IOException | InterruptedException e) {
                onExit(1, e.toString());
            }
        }

        private void pump(InputStream from, OutputStream to) {
            try (to) {
                byte[] buffer = new byte[8192];
                for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
                    to.write(buffer, 0, length);
                    to.flush();
                }
            } catch (IOException closed) {
                onExit(1, closed.toString());
            }
        }
    }
}
