package dev.gearloop.memory.sync;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.support.Texts;
import dev.gearloop.support.UserPaths;
import java.io.Closeable;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.NoRemoteRepositoryException;
import org.eclipse.jgit.errors.NotSupportedException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.SshTransport;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.URIish;

/** The other end of a sync. Nothing here ever prompts or forces. */
final class Remote implements Closeable {
    private static final int TIMEOUT_SECONDS = 10;
    private static final Pattern LOGIN = Pattern.compile(
            "(?i)not authorized|authenticat|permission denied|not permitted|host key verification|forbidden|\\b40[13]\\b");
    private static final Pattern MISSING =
            Pattern.compile("(?i)not found|does not appear to be a git repository|not a git repository");

    private final Git git;
    private final URIish uri;
    private final SystemSsh ssh;
    private final CredentialsProvider credentials;
    private String branch = Constants.R_HEADS + "main";

    Remote(Git git, String url, MemorySettings settings) {
        this.git = git;
        ssh = new SystemSsh(settings.sshCommand());
        try {
            uri = new URIish(UserPaths.expandHome(url));
        } catch (URISyntaxException e) {
            throw new ToolException("sync_failed", "memory.remote is not a git URL: " + e.getReason(), e);
        }
        if (!uri.isRemote() && !Path.of(uri.getPath()).isAbsolute()) {
            throw new ToolException("sync_failed", "memory.remote must be a git URL or a full path, not '" + uri + "'");
        }
        credentials = new Credentials(settings.token());
    }

    /** Returns the name under which this machine records what it last agreed on with this remote. */
    String syncedReference() {
        return "refs/gearloop/synced/" + Ids.derived(uri.setPass(null).toString());
    }

    /** Fetches the remote's branch, and returns its commit unless it has none yet. */
    Optional<ObjectId> fetch() {
        try (Transport transport = open();
                FetchConnection connection = transport.openFetch()) {
            Optional<Ref> head = head(connection.getRefsMap());
            branch = head.map(Ref::getName).orElse(unbornBranch());
            if (head.isPresent() && !isComplete(head.get().getObjectId())) {
                connection.fetch(NullProgressMonitor.INSTANCE, List.of(head.get()), Set.of());
            }
            return head.map(Ref::getObjectId);
        } catch (IOException | IllegalArgumentException e) {
            throw failure(e);
        }
    }

    /** Returns false if another machine pushed first. */
    boolean push(ObjectId commit) {
        try (Transport transport = open()) {
            if (!uri.isRemote()) {
                // A folder has no server: this program itself takes the lock there, and may have been killed with it.
                Git.clearStaleLock(Path.of(uri.getPath()), branch);
            }
            RemoteRefUpdate update = new RemoteRefUpdate(
                    git.repository,
                    commit.name(),
                    branch,
                    /* forceUpdate= */ false,
                    /* localName= */ null,
                    /* expectedOldObjectId= */ null);
            transport.push(NullProgressMonitor.INSTANCE, List.of(update));
            if (update.getStatus() == RemoteRefUpdate.Status.REJECTED_OTHER_REASON
                    && !String.valueOf(update.getMessage()).matches("(?is).*(lock|update ref).*")) {
                throw new ToolException("sync_failed", "The remote refused the push: " + update.getMessage());
            }
            return update.getStatus() == RemoteRefUpdate.Status.OK
                    || update.getStatus() == RemoteRefUpdate.Status.UP_TO_DATE;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() throws IOException {
        ssh.deleteErrorFile();
    }

    private boolean isComplete(ObjectId commit) throws IOException {
        return git.resolve(syncedReference()).equals(Optional.of(commit));
    }

    private static Optional<Ref> head(Map<String, Ref> references) {
        Stream<String> named = Stream.ofNullable(references.get(Constants.HEAD))
                .filter(Ref::isSymbolic)
                .map(head -> head.getLeaf().getName());
        List<String> branches = references.keySet().stream()
                .filter(name -> name.startsWith(Constants.R_HEADS))
                .toList();
        return Stream.concat(
                        named,
                        Stream.concat(
                                Stream.of("refs/heads/main", "refs/heads/master"),
                                branches.size() == 1 ? branches.stream() : Stream.of()))
                .map(references::get)
                .filter(reference -> reference != null && reference.getObjectId() != null)
                .findFirst();
    }

    // An empty repository does not announce its branch, and a clone of it would look for that one.
    private String unbornBranch() throws IOException {
        Path head = Path.of(uri.isRemote() ? "" : uri.getPath(), "HEAD");
        String text = !uri.isRemote() && Files.isRegularFile(head)
                ? Files.readString(head).strip()
                : "";
        return text.startsWith("ref: refs/heads/") ? text.substring("ref: ".length()) : branch;
    }

    private Transport open() throws IOException {
        Transport transport = Transport.open(git.repository, uri);
        transport.setTimeout(TIMEOUT_SECONDS);
        transport.setCredentialsProvider(credentials);
        if (transport instanceof SshTransport overSsh) {
            overSsh.setSshSessionFactory(ssh);
        }
        return transport;
    }

    private ToolException failure(Exception failure) {
        String causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .distinct()
                .collect(joining(": "));
        String detail = Texts.oneLine(
                ssh.errorOutput() + " " + causes.replace(uri + ": ", "").replace(uri.setPass(null) + ": ", ""), 300);
        String where = uri.setPass(null).setUser(null).toString();
        if (LOGIN.matcher(detail).find()) {
            return new ToolException(
                    "sync_login",
                    where + " wants a login (" + detail
                            + "). Set memory.token or a git credential helper; for ssh, check that ssh connects without asking anything");
        }
        if ((failure instanceof NoRemoteRepositoryException && !uri.isRemote())
                || failure instanceof NotSupportedException
                || MISSING.matcher(detail).find()) {
            return new ToolException(
                    "sync_no_remote",
                    "There is no repository at " + where + " (" + detail
                            + "). Create it, or fix memory.remote. Memory stays safe on this machine");
        }
        return new ToolException(
                "sync_offline",
                where + " is offline or does not answer (" + detail
                        + "). Memory stays safe on this machine, and syncs when it can");
    }
}
