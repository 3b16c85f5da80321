package dev.gearloop.memory.sync;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;

/** A remote on a server. The user's own git reaches it, so their proxies, certificates, logins and aliases all apply. */
final class NetworkRemote implements Remote {
    static final String FETCHED = "refs/gearloop/fetched";

    private static final Duration LISTING_LIMIT = Duration.ofSeconds(30);
    private static final Duration TRANSFER_LIMIT = Duration.ofMinutes(9);

    private static final Pattern DEFAULT_BRANCH = Pattern.compile("(?m)^ref: (\\S+)\tHEAD$");
    private static final Pattern BRANCH = Pattern.compile("(?m)^(\\p{XDigit}+)\t(refs/heads/\\S+)$");
    private static final Pattern REFERENCE = Pattern.compile("(?m)\t(refs/[^\\s^]+)$");
    private static final Pattern REFUSAL = Pattern.compile("(?m)^!\t.*\t\\[(remote )?rejected](.*)$");

    private String branch = Constants.R_HEADS + "main";

    private Set<String> references = Set.of();
    private final Git git;
    private final RemoteAddress address;
    private final GitProgram program;

    NetworkRemote(Git git, RemoteAddress address, GitProgram program) {
        this.git = git;
        this.address = address;
        this.program = program;
    }

    @Override
    public RemoteAddress address() {
        return address;
    }

    @Override
    public Optional<ObjectId> fetch() throws IOException {
        String listing = succeeded(program.run(LISTING_LIMIT, List.of("ls-remote", "--symref"), List.of()))
                .out();
        Map<String, String> branches = BRANCH.matcher(listing)
                .results()
                .collect(Collectors.toMap(line -> line.group(2), line -> line.group(1), (first, second) -> first));
        Optional<String> itsDefault = DEFAULT_BRANCH
                .matcher(listing)
                .results()
                .map(line -> line.group(1))
                .findFirst();
        branch = Remote.chooseBranch(itsDefault, branches.keySet()).orElse(branch);
        references =
                REFERENCE.matcher(listing).results().map(line -> line.group(1)).collect(toSet());
        String head = branches.get(branch);
        if (head == null) {
            return Optional.empty();
        }
        if (!ObjectId.isId(head)) {
            throw address.unsupported("it does not use SHA-1");
        }
        Optional<ObjectId> agreed = git.resolve(address.syncedReference());
        if (agreed.equals(Optional.of(ObjectId.fromString(head)))) {
            return agreed;
        }
        git.awaitLock(FETCHED);
        succeeded(program.run(
                TRANSFER_LIMIT,
                List.of("fetch", "--quiet", "--no-tags", "--no-recurse-submodules"),
                List.of("+" + branch + ":" + FETCHED)));
        return git.resolve(FETCHED);
    }

    @Override
    public boolean push(ObjectId commit) throws IOException {
        return push(commit, List.of());
    }

    @Override
    public boolean replace(ObjectId expected, ObjectId commit) throws IOException {
        return push(commit, List.of("--force-with-lease=" + branch + ":" + expected.name()));
    }

    // Only the server can collect its objects.
    @Override
    public void prune() {}

    @Override
    public Set<String> otherReferences() {
        return references.stream().filter(name -> !name.equals(branch)).collect(toSet());
    }

    private boolean push(ObjectId commit, List<String> options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "push", "--porcelain", "--no-verify", "--no-signed", "--no-follow-tags", "--recurse-submodules=no"));
        command.addAll(options);
        GitProgram.Run run = program.run(TRANSFER_LIMIT, command, List.of(commit.name() + ":" + branch));
        Matcher refusal = REFUSAL.matcher(run.out());
        if (!refusal.find()) {
            succeeded(run);
            return true;
        }
        if (refusal.group(1) != null) {
            RemoteAddress.requireLostRace(refusal.group(2) + " "
                    + run.err()
                            .lines()
                            .filter(line -> line.startsWith("remote:"))
                            .collect(joining(" ")));
        }
        return false;
    }

    private GitProgram.Run succeeded(GitProgram.Run run) {
        if (run.err().contains("hash algorithm")) {
            throw address.unsupported("it does not use SHA-1");
        }
        if (run.status() != 0) {
            throw address.failure(run.err());
        }
        return run;
    }
}
