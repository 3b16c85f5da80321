package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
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
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.config.keys.AuthorizedKeysAuthenticator;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Syncs with real servers on loopback. */
class NetworkRemoteTest extends MemoryFixture {

    @BeforeEach
    void prepare() throws Exception {
        environment.putAll(Map.of(
                "HOME",
                folder.toString(),
                "XDG_CONFIG_HOME",
                folder.resolve(".config").toString(),
                "GIT_CONFIG_NOSYSTEM",
                "1",
                "no_proxy",
                "localhost"));
        git(folder.resolve("remote.git"), "init", "--bare");
        rememberGlobally(main, "My note");
    }

    private String syncWith(String url) {
        stub.restartWith("memory.remote", url);
        return main.call("memory_sync", "{}").text();
    }

    @Nested
    class OverHttps {
        private HttpsServer server;
        private String url;

        @BeforeEach
        void serve() throws Exception {
            server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.setHttpsConfigurator(new HttpsConfigurator(privateCertificate()));
            server.createContext("/", NetworkRemoteTest.this::serveGit).setAuthenticator(new BasicAuthenticator("git") {
                @Override
                public boolean checkCredentials(String user, String password) {
                    return password.equals("opensesame") || user.equals("atokeninplaceoftheusername");
                }
            });
            server.start();
            url = "https://localhost:" + server.getAddress().getPort() + "/remote.git";
            write(".config/git/config", "[http]\nsslCAInfo = " + folder.resolve("server.pem") + "\n");
            // This variable would outrank the file, where a machine sets it.
            if (System.getenv("GIT_SSL_CAINFO") != null) {
                environment.put("GIT_SSL_CAINFO", folder.resolve("server.pem").toString());
            }
        }

        @AfterEach
        void stop() {
            server.stop(0);
        }

        @Test
        void erasureReplacesTheServersHistoryOnceThatIsAllowed() throws Exception {
            String id = rememberGlobally(main, Erasing.SECRET);
            stub.restartWith("memory.token", "opensesame");
            syncWith(url);
            Path remote = folder.resolve("remote.git");
            git(remote, "config", "receive.denyNonFastForwards", "true");
            assertThat(Erasing.erase(main, id).text()).contains("erase_refused", "non-fast-forward");
            git(remote, "config", "receive.denyNonFastForwards", "false");

            main.value("memory_sync", "{}");

            assertThat(git(remote, "log", "--all", "--patch"))
                    .contains("My note")
                    .doesNotContain(Erasing.WORD);
            Erasing.assertGone(Erasing.WORD, stub);
        }

        @Test
        void missingLoginIsReportedWithoutAPrompt() {
            assertThat(syncWith(url)).contains("sync_login", "memory.token");
        }

        @Test
        void tokenAndCredentialHelperBothLogIn() throws IOException {
            stub.restartWith("memory.remote", url);
            stub.restartWith("memory.token", "opensesame");
            write(
                    ".gitconfig",
                    "[push]\ngpgSign = true\n[credential]\nhelper = \"!f() { echo username=me; echo password=opensesame; }; f\"\n");
            assertArrives(machine("laptop", "remote", url));
        }

        @ParameterizedTest
        @ValueSource(strings = {"me:opensesame", "atokeninplaceoftheusername"})
        void loginMayStandInTheUrl(String login) {
            assertThat(syncWith(url.replace("//", "//" + login + "@"))).contains("Pushed");
        }

        @Test
        void wrongTokenInTheUrlIsNotRepeated() {
            assertThat(syncWith(url.replace("//", "//wrongtoken@")))
                    .contains("sync_login")
                    .doesNotContain("wrongtoken");
        }

        @Test
        void unknownCertificateHasAnErrorOfItsOwn() throws IOException {
            Files.delete(folder.resolve(".config/git/config"));
            environment.remove("GIT_SSL_CAINFO");
            assertThat(syncWith(url)).contains("sync_certificate", "http.sslCAInfo");
        }

        @Test
        void serverThatIsDownIsOffline() {
            server.stop(0);
            assertThat(syncWith(url)).contains("sync_offline");
        }

        @Test
        void credentialHelperGetsNoSecretSetting() throws IOException {
            environment.put("MODEL_KEY", "a-key-for-the-model");
            stub.restartWith("host.apiKey", "${env:MODEL_KEY}");
            write(".gitconfig", "[credential]\nhelper = \"!f() { env >" + folder.resolve("seen") + "; }; f\"\n");
            syncWith(url);
            assertThat(folder.resolve("seen")).content(UTF_8).contains("HOME=").doesNotContain("a-key-for-the-model");
        }

        @Test
        void pushThatTheServerRefusesIsReportedWithItsReason() throws IOException {
            assertThat(write("remote.git/hooks/pre-receive", "#!/bin/sh\necho protected branch\nexit 1\n")
                            .toFile()
                            .setExecutable(true))
                    .isTrue();
            stub.restartWith("memory.token", "opensesame");
            assertThat(syncWith(url)).contains("refused the push", "protected branch");
        }

        @Test
        void repositoryWithAnotherHashIsRefused() throws Exception {
            git(folder.resolve("other.git"), "init", "--bare", "--object-format=sha256");
            stub.restartWith("memory.token", "opensesame");
            assertThat(syncWith(url.replace("remote.git", "other.git"))).contains("sync_unsupported");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"variable", "setting"})
    void proxyIsUsedAsGitUsesIt(String givenAs) throws IOException {
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", this::serveGit);
        proxy.start();
        String address = "http://localhost:" + proxy.getAddress().getPort();
        try {
            if (givenAs.equals("variable")) {
                environment.put("http_proxy", address);
            } else {
                write(".gitconfig", "[http]\nproxy = " + address + "\n");
            }
            // Only the proxy knows this name.
            assertThat(syncWith("http://notes.invalid/remote.git")).contains("Pushed");
        } finally {
            proxy.stop(0);
        }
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

    private SSLContext privateCertificate() throws Exception {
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
        write(
                "server.pem",
                "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(keys.getCertificate("mykey").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(own.getKeyManagers(), null, null);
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

    @Test
    void proxyGetsItsOwnLoginAndNeverTheToken() throws IOException {
        List<String> logins = new CopyOnWriteArrayList<>();
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", exchange -> {
            String login = exchange.getRequestHeaders().getFirst("Proxy-Authorization");
            if (login == null) {
                exchange.getResponseHeaders().add("Proxy-Authenticate", "Basic realm=\"proxy\"");
                exchange.sendResponseHeaders(407, -1);
                exchange.close();
            } else {
                logins.add(new String(Base64.getDecoder().decode(login.substring("Basic ".length())), UTF_8));
                serveGit(exchange);
            }
        });
        proxy.start();
        try {
            write(
                    ".gitconfig",
                    "[http]\nproxy = http://me@localhost:" + proxy.getAddress().getPort()
                            + "\n[credential]\nhelper = \"!f() { echo password=fortheproxy; }; f\"\n");
            stub.restartWith("memory.token", "fortherepository");

            assertThat(syncWith("http://notes.invalid/remote.git")).contains("Pushed");
            assertThat(logins).containsOnly("me:fortheproxy");
        } finally {
            proxy.stop(0);
        }
    }
}
