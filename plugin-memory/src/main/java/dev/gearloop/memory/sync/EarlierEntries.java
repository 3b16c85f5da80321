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
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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
            notices.add("Entries from before memory was turned off in their workspace were kept from the remote, in "
                    + files.locate(WITHHELD) + ". Delete that folder, or pass it to memory_import");
        }
        if (settings.remote() == null
                || !workspaces.hasRules()
                || !Files.exists(files.root().resolve(".git"))) {
            return notices;
        }
        PresentRules rules = new PresentRules(context, workspaces);
        Map<Partition, Integer> counts = new TreeMap<>(Comparator.comparing(Partition::key));
        try (Git git = new Git(files.root(), context.clock())) {
            Optional<ObjectId> agreed =
                    git.resolve(RemoteAddress.parse(settings.remote()).syncedReference());
            for (Map.Entry<String, ObjectId> file :
                    TreeEntry.files(git.tree(agreed)).entrySet()) {
                Optional<Partition> partition =
                        EntryLocation.parse(file.getKey()).map(EntryLocation::partition);
                if (partition.isPresent()
                        && rules.restrictionOn(partition.get()).isPresent()) {
                    counts.merge(
                            partition.get(),
                            idsIn(git, file.getKey(), file.getValue()).size(),
                            Integer::sum);
                }
            }
        }
        counts.forEach(
                (partition, count) -> notices.add(
                        "The remote has " + Texts.count(count, "entry", "entries") + " of the workspace "
                                + partition.key()
                                + ", which a rule now keeps from it. To erase them there, call memory_erase with workspace="
                                + partition.key()
                                + ", and add keep_local=true to keep them on your machines. Global entries and task backups that were made there are not counted"));
        return notices;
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
        HistoryRewriter rewriter = new HistoryRewriter(git.repository, filter);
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
            ObjectId rewritten = rewriter.rewrite(repository.headToPush(git).orElseThrow(), onRemote);
            git.move(Constants.HEAD, rewritten);
            for (String path : paths) {
                filter.applyTo(files, path);
            }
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
