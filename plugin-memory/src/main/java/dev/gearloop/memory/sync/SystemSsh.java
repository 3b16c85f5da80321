package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.RemoteSession;
import org.eclipse.jgit.transport.SshSessionFactory;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/** Reaches a remote through the user's own ssh program, so that their keys, agent and configuration all apply. */
final class SystemSsh extends SshSessionFactory {
    private final List<String> program;
    // A file, because JGit can give up on the connection before it has read ssh's stderr.
    private @Nullable Path errorFile;

    SystemSsh(List<String> program) {
        this.program = program;
    }

    @Override
    public RemoteSession getSession(URIish uri, @Nullable CredentialsProvider credentials, FS fs, int timeoutMillis) {
        List<String> command = new ArrayList<>(program);
        command.addAll(List.of("-o", "BatchMode=yes", "-o", "ConnectTimeout=8"));
        if (uri.getPort() > 0) {
            command.addAll(List.of("-p", String.valueOf(uri.getPort())));
        }
        command.addAll(List.of("--", (uri.getUser() == null ? "" : uri.getUser() + "@") + uri.getHost()));
        return new RemoteSession() {
            @Override
            public Process exec(String remoteCommand, int timeoutSeconds) throws IOException {
                deleteErrorFile();
                Path log = Files.createTempFile("gearloop-ssh-", ".txt");
                errorFile = log;
                return new ProcessBuilder(Stream.concat(command.stream(), Stream.of(remoteCommand))
                                .toList())
                        .redirectError(log.toFile())
                        .start();
            }

            @Override
            public void disconnect() {}
        };
    }

    @Override
    public String getType() {
        return "system";
    }

    /** Returns what the last run of ssh said on stderr. */
    String errorOutput() {
        try {
            return errorFile == null ? "" : new String(DurableFiles.read(errorFile), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    void deleteErrorFile() throws IOException {
        if (errorFile != null) {
            Files.deleteIfExists(errorFile);
        }
    }
}
