package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.eclipse.jgit.transport.URIish;

/** Runs the user's git against one remote, so that it asks nothing, runs no hook and gives up on a silent server. */
final class GitProgram {
    record Run(int status, String out, String err) {}

    private static final Duration LOCAL_LIMIT = Duration.ofSeconds(10);

    /** A user's name that is this long, and has no password after it, is a token. */
    private static final int SHORTEST_TOKEN = 20;

    private static final List<String> SETTINGS = List.of(
            "core.hooksPath=/dev/null",
            "gc.auto=0",
            "maintenance.auto=false",
            "credential.interactive=false",
            "http.lowSpeedLimit=1",
            "http.lowSpeedTime=10");

    // These would point git at another repository, if Gearloop was started from one of its hooks.
    private static final Set<String> REPOSITORY_VARIABLES = Set.of(
            "GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE");

    // The login goes through variables, because every user of the machine can read a command line.
    private static final String HELPER =
            "!f() { printf 'username=%s\\npassword=%s\\n' \"$GEARLOOP_GIT_USER\" \"$GEARLOOP_GIT_PASSWORD\"; }; f";

    private final Git git;
    private final RemoteAddress address;
    private final MemorySettings settings;
    private final Map<String, String> environment;

    GitProgram(Git git, RemoteAddress address, MemorySettings settings, Map<String, String> environment) {
        this.git = git;
        this.address = address;
        this.settings = settings;
        this.environment = environment;
    }

    /** Runs {@code git COMMAND -- URL REFSPECS}. */
    Run run(Duration limit, List<String> command, List<String> refspecs) throws IOException {
        URIish uri = address.uri();
        Map<String, String> variables = new HashMap<>(Map.of(
                "GIT_TERMINAL_PROMPT",
                "0",
                "GIT_ASKPASS",
                "",
                "SSH_ASKPASS",
                "",
                "GCM_INTERACTIVE",
                "never",
                "LC_ALL",
                "C"));
        List<String> arguments = new ArrayList<>();
        SETTINGS.forEach(setting -> arguments.addAll(List.of("-c", setting)));
        boolean overHttp = String.valueOf(uri.getScheme()).matches("(?i)https?");
        String password = uri.getPass() != null ? uri.getPass() : settings.token();
        if (password == null
                && overHttp
                && uri.getUser() != null
                && uri.getUser().length() >= SHORTEST_TOKEN) {
            password = "";
        }
        boolean hasLogin = overHttp && password != null;
        if (hasLogin) {
            variables.put("GEARLOOP_GIT_USER", requireNonNullElse(uri.getUser(), "x-access-token"));
            variables.put("GEARLOOP_GIT_PASSWORD", password);
            // For this server alone, never a proxy or a redirect. The empty value sets the user's own helpers aside.
            String helper = "credential." + uri.getScheme() + "://" + uri.getHost()
                    + (uri.getPort() > 0 ? ":" + uri.getPort() : "") + ".helper=";
            arguments.addAll(List.of("-c", helper, "-c", helper + HELPER));
        }
        sshCommand().ifPresent(ssh -> variables.put("GIT_SSH_COMMAND", ssh + " -o BatchMode=yes -o ConnectTimeout=8"));
        arguments.addAll(command);
        arguments.addAll(
                List.of("--", hasLogin ? address.toString() : uri.setPass(null).toString()));
        arguments.addAll(refspecs);
        return execute(arguments, variables, limit);
    }

    /** Returns the ssh command that git would use, unless it is a bare program that may not know ssh's options. */
    private Optional<String> sshCommand() throws IOException {
        if (!settings.sshCommand().equals(List.of("ssh"))) {
            return Optional.of(settings.sshCommand().stream()
                    .map(word -> "'" + word.replace("'", "'\\''") + "'")
                    .collect(joining(" ")));
        }
        String chosen = environment.containsKey("GIT_SSH_COMMAND")
                ? environment.get("GIT_SSH_COMMAND")
                : execute(List.of("config", "core.sshCommand"), Map.of(), LOCAL_LIMIT)
                        .out()
                        .strip();
        if (!chosen.isEmpty()) {
            return Optional.of(chosen);
        }
        return environment.containsKey("GIT_SSH") ? Optional.empty() : Optional.of("ssh");
    }

    private Run execute(List<String> arguments, Map<String, String> variables, Duration limit) throws IOException {
        List<String> command = new ArrayList<>(List.of("git", "--git-dir=" + git.repository.getDirectory()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(git.repository.getWorkTree());
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().keySet().removeAll(REPOSITORY_VARIABLES);
        builder.environment().putAll(variables);
        // Files rather than pipes, which a shared ssh connection would hold open after git has ended.
        Path out = Files.createTempFile("gearloop-git-", ".out");
        Path err = Files.createTempFile("gearloop-git-", ".err");
        try {
            int status = await(start(builder.redirectOutput(out.toFile()).redirectError(err.toFile())), limit);
            return new Run(
                    status, new String(DurableFiles.read(out), UTF_8), new String(DurableFiles.read(err), UTF_8));
        } finally {
            Files.deleteIfExists(out);
            Files.deleteIfExists(err);
        }
    }

    private static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new ToolException(
                    "sync_failed",
                    "Syncing with a server needs the git program, which cannot be started: " + e.getMessage(),
                    e);
        }
    }

    private int await(Process process, Duration limit) throws IOException {
        try {
            process.getOutputStream().close();
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                throw address.failure("no answer within " + limit.toSeconds() + " seconds");
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The sync was stopped");
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }
}
