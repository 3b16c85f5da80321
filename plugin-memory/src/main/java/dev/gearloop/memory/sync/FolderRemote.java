package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.sync.history.ObjectPruner;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.errors.NoRemoteRepositoryException;
import org.eclipse.jgit.errors.NotSupportedException;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.Transport;

/** A bare repository in a folder, such as one on a shared drive. It needs no git program. */
final class FolderRemote implements Remote {
    private String branch = Constants.R_HEADS + "main";

    private Set<String> references = Set.of();
    private final Git git;
    private final RemoteAddress address;
    private final Remote throughProgram;

    FolderRemote(Git git, RemoteAddress address, Remote throughProgram) {
        this.git = git;
        this.address = address;
        this.throughProgram = throughProgram;
    }

    @Override
    public RemoteAddress address() {
        return address;
    }

    @Override
    public Optional<ObjectId> fetch() throws IOException {
        requireSupported();
        try (Transport transport = Transport.open(git.repository, address.uri());
                FetchConnection connection = transport.openFetch()) {
            references = Set.copyOf(connection.getRefsMap().keySet());
            Set<String> branches = references.stream()
                    .filter(name -> name.startsWith(Constants.R_HEADS))
                    .collect(toSet());
            Optional<String> itsDefault = defaultBranch();
            branch = Remote.chooseBranch(itsDefault, branches)
                    .or(() -> itsDefault)
                    .orElse(branch);
            Optional<Ref> head = Optional.ofNullable(connection.getRef(branch));
            if (head.isPresent() && !git.resolve(address.syncedReference()).equals(head.map(Ref::getObjectId))) {
                connection.fetch(NullProgressMonitor.INSTANCE, List.of(head.get()), Set.of());
            }
            return head.map(Ref::getObjectId);
        } catch (NoRemoteRepositoryException | NotSupportedException e) {
            throw address.missing("the folder is missing, or holds none");
        } catch (IOException e) {
            throw address.failure(Failures.explain(e));
        }
    }

    @Override
    public boolean push(ObjectId commit) throws IOException {
        return push(commit, Optional.empty());
    }

    @Override
    public boolean replace(ObjectId expected, ObjectId commit) throws IOException {
        // A hook may protect the branch, and only the git program runs one.
        if (Stream.of("hooks/pre-receive", "hooks/update")
                .map(folder()::resolve)
                .anyMatch(Files::isExecutable)) {
            return throughProgram.fetch().equals(Optional.of(expected)) && throughProgram.replace(expected, commit);
        }
        return push(commit, Optional.of(expected));
    }

    @Override
    public void prune() throws IOException {
        for (String name : List.of(branch, Constants.HEAD)) {
            Files.deleteIfExists(folder().resolve(Constants.LOGS).resolve(name));
        }
        try (FileRepository repository = new FileRepository(folder().toFile())) {
            ObjectPruner.prune(repository);
        }
    }

    @Override
    public Set<String> otherReferences() {
        return references.stream()
                .filter(name -> name.startsWith(Constants.R_REFS) && !name.equals(branch) && !name.endsWith("^{}"))
                .collect(toSet());
    }

    private boolean push(ObjectId commit, Optional<ObjectId> replaced) throws IOException {
        // A folder has no server: this program itself takes the lock there, and may have been killed with it.
        GitLocks.awaitOrClear(folder(), branch);
        try (Transport transport = Transport.open(git.repository, address.uri())) {
            RemoteRefUpdate update = new RemoteRefUpdate(
                    git.repository,
                    commit.name(),
                    branch,
                    /* forceUpdate= */ replaced.isPresent(),
                    /* localName= */ null,
                    /* expectedOldObjectId= */ replaced.orElse(null));
            transport.push(NullProgressMonitor.INSTANCE, List.of(update));
            if (update.getStatus() == RemoteRefUpdate.Status.REJECTED_OTHER_REASON) {
                RemoteAddress.requireLostRace(String.valueOf(update.getMessage()));
            }
            return update.getStatus() == RemoteRefUpdate.Status.OK
                    || update.getStatus() == RemoteRefUpdate.Status.UP_TO_DATE;
        } catch (IOException e) {
            throw address.failure(Failures.explain(e));
        }
    }

    // JGit would write into these as if they were ordinary bare repositories, and damage them.
    private void requireSupported() throws IOException {
        if (Files.exists(folder().resolve(".git"))) {
            throw address.unsupported("it is a working copy, not a bare repository");
        }
        Path file = folder().resolve("config");
        if (!Files.isRegularFile(file)) {
            return;
        }
        Config config = new Config();
        try {
            config.fromText(new String(DurableFiles.read(file), UTF_8));
        } catch (ConfigInvalidException e) {
            throw address.unsupported("its config file cannot be read: " + e.getMessage());
        }
        if (!config.getBoolean("core", "bare", true)) {
            throw address.unsupported("it is a working copy, not a bare repository");
        }
        Map<String, String> supported = Map.of("objectformat", "sha1", "refstorage", "files");
        for (String extension : config.getNames("extensions")) {
            String value = config.getString("extensions", null, extension);
            if (!String.valueOf(value).equalsIgnoreCase(supported.get(extension.toLowerCase(Locale.ROOT)))) {
                throw address.unsupported("it uses the extension " + extension + " = " + value);
            }
        }
    }

    // Read from the file: an empty repository does not announce its branch, and a clone of it would look for that one.
    private Optional<String> defaultBranch() throws IOException {
        Path head = folder().resolve("HEAD");
        String text = Files.isRegularFile(head) ? Files.readString(head).strip() : "";
        return text.startsWith("ref: refs/heads/") ? Optional.of(text.substring("ref: ".length())) : Optional.empty();
    }

    /** Returns the folder, which git also finds under its name with .git added. */
    private Path folder() {
        Path named = Path.of(address.uri().getPath());
        return Files.exists(named) ? named : Path.of(named + ".git");
    }
}
