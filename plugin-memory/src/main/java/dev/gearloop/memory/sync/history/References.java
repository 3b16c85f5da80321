package dev.gearloop.memory.sync.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;

/** Everything in a repository that names a commit: branches, tags, stashes, and the logs of where each has been. */
public final class References {
    private static final Pattern LOG_LINE = Pattern.compile("(?md)^(\\p{XDigit}{40}) (\\p{XDigit}{40})");
    private static final List<String> NOTES_OF_LAST_COMMAND = List.of("ORIG_HEAD", "FETCH_HEAD", "AUTO_MERGE");

    private final Repository repository;

    public References(Repository repository) {
        this.repository = repository;
    }

    public Set<ObjectId> tips() throws IOException {
        Set<ObjectId> tips = direct().stream().map(Ref::getObjectId).collect(Collectors.toCollection(HashSet::new));
        for (Path log : logs()) {
            LOG_LINE.matcher(Files.readString(log, ISO_8859_1)).results().forEach(line -> {
                tips.add(ObjectId.fromString(line.group(1)));
                tips.add(ObjectId.fromString(line.group(2)));
            });
        }
        tips.remove(ObjectId.zeroId());
        return tips;
    }

    /** Returns the names of the references that {@link #replace} would move. */
    public List<String> namesOf(Set<ObjectId> targets) throws IOException {
        return direct().stream()
                .filter(reference -> targets.contains(reference.getObjectId()))
                .map(Ref::getName)
                .toList();
    }

    /** Points everything at the copies. Logs are rewritten and not dropped, because git keeps older stashes in one. */
    public void replace(Map<ObjectId, ObjectId> copies) throws IOException {
        for (Ref reference : direct()) {
            ObjectId copy = copies.get(reference.getObjectId());
            if (copy != null) {
                RefUpdate update = repository.updateRef(reference.getName());
                update.setExpectedOldObjectId(reference.getObjectId());
                update.setNewObjectId(copy);
                update.disableRefLog();
                RefUpdate.Result result = update.forceUpdate();
                if (result != RefUpdate.Result.FORCED && result != RefUpdate.Result.FAST_FORWARD) {
                    throw new IOException("Cannot update " + reference.getName() + " in " + repository.getDirectory()
                            + ": " + result);
                }
            }
        }
        replaceIn(logs(), copies);
        for (String name : NOTES_OF_LAST_COMMAND) {
            Files.deleteIfExists(repository.getDirectory().toPath().resolve(name));
        }
    }

    /** Points the logs of some references at the copies, and moves nothing. */
    public void replaceInLogsOf(List<String> references, Map<ObjectId, ObjectId> copies) throws IOException {
        Path folder = repository.getDirectory().toPath().resolve(Constants.LOGS);
        replaceIn(
                references.stream()
                        .map(folder::resolve)
                        .filter(Files::isRegularFile)
                        .toList(),
                copies);
    }

    private static void replaceIn(List<Path> logs, Map<ObjectId, ObjectId> copies) throws IOException {
        UnaryOperator<String> copyOf = id -> copies.getOrDefault(ObjectId.fromString(id), ObjectId.fromString(id))
                .name();
        for (Path log : logs) {
            String before = Files.readString(log, ISO_8859_1);
            String after = LOG_LINE.matcher(before)
                    .replaceAll(line -> copyOf.apply(line.group(1)) + " " + copyOf.apply(line.group(2)));
            if (!after.equals(before)) {
                DurableFiles.replaceUnderLock(log, after.getBytes(ISO_8859_1));
            }
        }
    }

    private List<Ref> direct() throws IOException {
        return repository.getRefDatabase().getRefs().stream()
                .filter(reference -> !reference.isSymbolic())
                .toList();
    }

    private List<Path> logs() throws IOException {
        Path folder = repository.getDirectory().toPath().resolve(Constants.LOGS);
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> Files.isRegularFile(file)
                            && !file.getFileName().toString().startsWith("."))
                    .toList();
        }
    }
}
