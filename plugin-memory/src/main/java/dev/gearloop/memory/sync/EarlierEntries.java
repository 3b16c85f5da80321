package dev.gearloop.memory.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.sync.history.HistoryRewriter;
import dev.gearloop.memory.sync.history.ObjectPruner;
import dev.gearloop.memory.sync.history.References;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.PresentRules;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Deals with entries that were stored as synced before a rule covered their workspace. A push is work that was put off,
 * so it asks the rules again: what the remote lacks is moved out of the store, and what it has is reported.
 */
public final class EarlierEntries {
    /** Holds, unsearched, what comes from a workspace that is now off. Deleting it is the user's decision. */
    static final String WITHHELD = Partition.LOCAL + "withheld";

    private final PluginContext context;
    private final MemorySettings settings;
    private final StoreFiles files;
    private final StoreRepository repository;
    private final Workspaces workspaces;

    public EarlierEntries(
            PluginContext context,
            MemorySettings settings,
            StoreFiles files,
            StoreRepository repository,
            Workspaces workspaces) {
        this.context = context;
        this.settings = settings;
        this.files = files;
        this.repository = repository;
        this.workspaces = workspaces;
    }

    /** Says what the remote still has of workspaces that may no longer be synced, and what was kept from it. */
    public List<String> notices() throws IOException {
        List<String> notices = new ArrayList<>();
        if (Files.isDirectory(files.locate(WITHHELD))) {
            notices.add(
                    "Entries or task backups from before a rule covered their workspace were kept from the remote, in "
                            + files.locate(WITHHELD)
                            + ". Delete that folder; to have its entries, first pass it to memory_import");
        }
        if (settings.remote() == null
                || !workspaces.hasRules()
                || !Files.exists(files.root().resolve(".git"))) {
            return notices;
        }
        PresentRules rules = new PresentRules(context, workspaces);
        Map<String, Access> restrictedFiles = rules.restrictedFiles();
        Map<String, Integer> entries = new HashMap<>();
        Map<String, Integer> otherFiles = new HashMap<>();
        try (Git git = new Git(files.root(), context.clock())) {
            Optional<ObjectId> agreed =
                    git.resolve(RemoteAddress.parse(settings.remote()).syncedReference());
            for (Map.Entry<String, ObjectId> file :
                    TreeEntry.files(git.tree(agreed)).entrySet()) {
                Optional<Partition> partition =
                        EntryLocation.parse(file.getKey()).map(EntryLocation::partition);
                if (partition.isPresent()
                        && rules.restrictionOn(partition.get()).isPresent()) {
                    entries.merge(
                            partition.get().key(),
                            idsIn(git, file.getKey(), file.getValue()).size(),
                            Integer::sum);
                }
                Access owner = restrictedFiles.get(file.getKey());
                if (owner != null) {
                    otherFiles.merge(owner.workspace().key(), 1, Integer::sum);
                }
            }
        }
        Stream.concat(entries.keySet().stream(), otherFiles.keySet().stream())
                .distinct()
                .sorted()
                .forEach(key ->
                        notices.add(onTheRemote(key, entries.getOrDefault(key, 0), otherFiles.getOrDefault(key, 0))));
        return notices;
    }

    /** Returns the paths of the files that other plugins wrote for a workspace which a rule now keeps from the remote. */
    public List<String> restrictedFilesOf(String workspaceKey) throws IOException {
        return new PresentRules(context, workspaces)
                .restrictedFiles().entrySet().stream()
                        .filter(file -> file.getValue().workspace().key().equals(workspaceKey)
                                && Files.exists(files.root().resolve(file.getKey())))
                        .map(Map.Entry::getKey)
                        .toList();
    }

    private static String onTheRemote(String key, int entries, int otherFiles) {
        return "The remote has " + Texts.count(entries, "entry", "entries") + " of the workspace " + key
                + (otherFiles == 0 ? "" : ", and " + Texts.count(otherFiles, "file", "files") + " such as task backups")
                + ", which a rule now keeps from it. To erase them there, call memory_erase with workspace=" + key
                + ", and add keep_local=true to keep them on your machines. Global entries that were made there are not counted";
    }

    /**
     * Takes what may no longer be synced out of the files and out of the commits that the remote lacks, and returns the commit to push.
     * The caller holds the sync's lock.
     */
    Optional<ObjectId> withdraw(Git git, Optional<ObjectId> onRemote) throws IOException {
        PresentRules rules = new PresentRules(context, workspaces);
        Map<String, ObjectId> pushedFiles = TreeEntry.files(git.tree(onRemote));
        Map<String, Set<String>> pushedIds = new HashMap<>();
        BlockFilter.Choice unpushedAndPrivate = (location, file, block) -> {
            if (!pushedIds.containsKey(location.path())) {
                pushedIds.put(location.path(), idsIn(git, location.path(), pushedFiles.get(location.path())));
            }
            return block.entry() != null
                    && !requireNonNull(pushedIds.get(location.path()))
                            .contains(block.entry().id())
                    && rules.restrictionOn(location.partition(), block.entry()).isPresent();
        };
        BlockFilter filter = new BlockFilter(unpushedAndPrivate);
        Set<String> unpushedFiles = new HashSet<>(rules.restrictedFiles().keySet());
        unpushedFiles.removeAll(pushedFiles.keySet());
        FileRemover remover = new FileRemover(unpushedFiles::contains);
        HistoryRewriter rewriter = new HistoryRewriter(git.repository, filter.or(remover));
        Optional<ObjectId> head = repository.headToPush(git);
        if (head.isEmpty()
                || head.equals(onRemote)
                || rewriter.rewrite(head.get(), onRemote).equals(head.get())) {
            return head;
        }
        return files.locked(() -> {
            git.awaitLock("index");
            List<String> paths = StorePaths.list(files.root(), Integer.MAX_VALUE).stream()
                    .filter(filter::concerns)
                    .toList();
            // Copied first, so that a crash can leave an entry in two places, but never in none.
            for (String path : paths) {
                copyOut(path, unpushedAndPrivate, rules);
            }
            for (String path : unpushedFiles) {
                if (Files.exists(files.resolve(path))) {
                    DurableFiles.replace(files.locate(WITHHELD).resolve(path), DurableFiles.read(files.resolve(path)));
                }
            }
            ObjectId rewritten = rewriter.rewrite(repository.headToPush(git).orElseThrow(), onRemote);
            git.move(Constants.HEAD, rewritten);
            for (String path : paths) {
                filter.applyTo(files, path);
            }
            remover.applyTo(files);
            Map<String, TreeEntry> tree = git.tree(Optional.of(rewritten));
            git.writeIndex(tree, tree, Map.of());
            dropOldCommits(git, rewriter, onRemote);
            return Optional.of(rewritten);
        });
    }

    private void copyOut(String path, BlockFilter.Choice choice, PresentRules rules) throws IOException {
        EntryLocation location = StorePaths.locationOf(path).orElseThrow();
        MemoryFile file = files.read(path);
        Map<String, List<Entry>> byTarget = new HashMap<>();
        for (Block block : file.blocks()) {
            if (block.entry() != null && choice.test(location, file, block)) {
                Access place =
                        rules.restrictionOn(location.partition(), block.entry()).orElseThrow();
                String target = place.off()
                        ? WITHHELD + "/" + path
                        : place.workspace().folder()
                                + path.substring(location.partition().folder().length());
                byTarget.computeIfAbsent(target, key -> new ArrayList<>()).add(block.entry());
            }
        }
        for (Map.Entry<String, List<Entry>> target : byTarget.entrySet()) {
            files.rewrite(target.getKey(), location.layer().title(), present -> present.plusMissing(target.getValue()));
        }
    }

    /** The log of where the branch has been would keep them, and the text in them. */
    private static void dropOldCommits(Git git, HistoryRewriter rewriter, Optional<ObjectId> onRemote)
            throws IOException {
        References references = new References(git.repository);
        Map<ObjectId, ObjectId> copies = new HashMap<>();
        for (ObjectId tip : references.tips()) {
            copies.put(tip, rewriter.rewrite(tip, onRemote));
        }
        references.replaceInLogsOf(List.of(Constants.HEAD, git.repository.getFullBranch()), copies);
        ObjectPruner.prune(git.repository);
    }

    private static Set<String> idsIn(Git git, String path, @Nullable ObjectId content) throws IOException {
        return MemoryFile.parse(git.read(content), path, Instant.EPOCH).entries().stream()
                .map(Entry::id)
                .collect(toSet());
    }
}
