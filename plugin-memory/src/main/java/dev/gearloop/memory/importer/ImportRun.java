package dev.gearloop.memory.importer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.ToolCall;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.MessageSplitter;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.importer.format.ImportItem;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.ErasureStore;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One import. Ids derive from the source, so what is already there, was forgotten or was erased is skipped. */
final class ImportRun implements SourceReader.Sink {
    private static final int BATCH = 2_000;
    private static final int MAX_PROBLEMS_LISTED = 20;
    private static final int MAX_ATTRIBUTE = 500;

    private record Target(Partition partition, String name, Layer layer) {}

    private final Map<Path, Access> folders = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private final Map<ErasureStore, Set<String>> erasedIds = new HashMap<>();
    private final Map<Target, List<Entry>> batch = new LinkedHashMap<>();
    private final List<String> problems = new ArrayList<>();
    private final CapturedMessages captured = new CapturedMessages();
    private int waiting;
    private int imported;
    private int skipped;
    private int redacted;
    private int failed;

    private final EntryStore store;
    private final EntryRetriever retriever;
    private final Workspaces workspaces;
    private final Access access;
    private final Partition wanted;
    private final ToolCall call;

    ImportRun(
            EntryStore store,
            EntryRetriever retriever,
            Workspaces workspaces,
            Access access,
            Partition wanted,
            ToolCall call) {
        this.store = store;
        this.retriever = retriever;
        this.workspaces = workspaces;
        this.access = access;
        this.wanted = wanted;
        this.call = call;
    }

    /** Writes what still waits. */
    ImportReport finish() throws IOException {
        flush();
        return new ImportReport(imported, skipped, redacted, failed, problems);
    }

    @Override
    public void accept(ImportItem item, Path folder) throws IOException {
        Access owner = owner(item, folder);
        Redaction clean = Redaction.of(item.entry().text());
        if (owner.off() || clean.leavesNothing() || wasCaptured(item, owner, clean.text())) {
            skipped++;
            return;
        }
        Target target = target(item, owner);
        List<Entry> pieces = pieces(item, target, clean.text());
        Set<String> erased = erasedIn(target.partition());
        List<Entry> fresh = retriever.readWithoutRefresh(searcher -> unknown(searcher, item, pieces, target)).stream()
                .filter(piece -> !erased.contains(piece.id()) && seen.add(piece.id()))
                .toList();
        if (fresh.isEmpty()) {
            skipped++;
        } else {
            imported++;
            redacted += clean.count();
            batch.computeIfAbsent(target, key -> new ArrayList<>()).addAll(fresh);
        }
        waiting += pieces.size();
        if (waiting >= BATCH) {
            flush();
        }
    }

    @Override
    public void problem(String where, String what) {
        if (++failed <= MAX_PROBLEMS_LISTED) {
            problems.add(Redaction.of(where + ": " + what).text());
        }
    }

    @Override
    public void redacted(int secrets) {
        redacted += secrets;
    }

    @Override
    public boolean mayAssume(String project) {
        return !workspaces.hasRules()
                || project.equals(call.session().workingDirectory().toString().replaceAll("[^A-Za-z0-9]", "-"));
    }

    /** A file that lies in a local or off workspace falls under that rule, wherever the import is called from. */
    private Access owner(ImportItem item, Path sourceFolder) throws IOException {
        Path folder = requireNonNullElse(item.folder(), sourceFolder);
        Access there = folders.get(folder);
        if (there == null) {
            there = workspaces.ofEarlier(Provenance.of(folder));
            folders.put(folder, there);
        }
        return item.folder() != null || there.off() || there.workspace().local() ? there : access;
    }

    private boolean wasCaptured(ImportItem item, Access owner, String text) throws IOException {
        if (item.exported() != null
                || item.layer() != Layer.EPISODIC
                || !item.entry().has(Entry.SESSION)) {
            return false;
        }
        Entry message = item.entry()
                .withIdAndText("", text)
                .inSession(item.entry().get(Entry.SESSION).orElseThrow());
        Set<String> erased = erasedIn(owner.workspace());
        return (!erased.isEmpty() && erased.contains(message.messageId()))
                || retriever.readWithoutRefresh(searcher -> captured.contains(searcher, message));
    }

    private Set<String> erasedIn(Partition partition) throws IOException {
        ErasureStore erasures = store.erasuresOf(partition);
        if (!erasedIds.containsKey(erasures)) {
            erasedIds.put(erasures, erasures.erasedIds());
        }
        return requireNonNull(erasedIds.get(erasures));
    }

    private Target target(ImportItem item, Access owner) throws IOException {
        ImportItem.Exported was = item.exported();
        if (was == null) {
            return new Target(
                    wanted.isGlobal() && owner.mayWriteGlobal() ? Partition.GLOBAL : owner.workspace(),
                    owner.name(),
                    item.layer());
        }
        Partition local = Partition.local(was.partition().key());
        return new Target(
                store.workspaces().exists(local) ? local : was.partition(), was.workspaceName(), item.layer());
    }

    private static List<Entry> pieces(ImportItem item, Target target, String text) {
        Entry entry = item.entry();
        for (Map.Entry<String, String> attribute : item.entry().attributes().entrySet()) {
            String value =
                    item.exported() == null ? Texts.shorten(attribute.getValue(), MAX_ATTRIBUTE) : attribute.getValue();
            entry = entry.with(attribute.getKey(), Redaction.of(value).text());
        }
        if (item.exported() != null) {
            return List.of(entry.withIdAndText(entry.id(), text));
        }
        List<String> texts = item.layer().isCurated() && text.length() <= Entry.MAX_LENGTH
                ? List.of(text)
                : MessageSplitter.pieces(text);
        List<Entry> pieces = new ArrayList<>();
        for (String piece : texts) {
            String id = item.layer().isCurated()
                    ? Ids.derived(target.partition().key(), Ids.fingerprint(piece))
                    : Ids.derived(
                            target.partition().key(),
                            entry.get(Entry.SESSION).orElse(""),
                            entry.id(),
                            String.valueOf(pieces.size()),
                            piece);
            pieces.add(entry.withIdAndText(id, piece));
        }
        return pieces;
    }

    private static List<Entry> unknown(EntrySearcher searcher, ImportItem item, List<Entry> pieces, Target target)
            throws IOException {
        List<Entry> unknown = new ArrayList<>();
        for (Entry piece : pieces) {
            boolean known = searcher.exists(EntryFilter.id(piece.id()))
                    || (item.exported() == null && isKnownByText(searcher, piece, target));
            if (!known) {
                unknown.add(piece);
            }
        }
        return unknown;
    }

    /** Returns whether the target has a fact with that text, or the same was forgotten anywhere. */
    private static boolean isKnownByText(EntrySearcher searcher, Entry entry, Target target) throws IOException {
        EntryFilter sameText = EntryFilter.sameText(entry.text());
        if (!searcher.exists(sameText)) {
            return false;
        }
        return searcher.list(sameText).stream().anyMatch(same -> {
            boolean forgotten = same.entry().has(Entry.FORGOTTEN);
            if (!target.layer().isCurated()) {
                return forgotten && same.entry().get(Entry.SOURCE).equals(entry.get(Entry.SOURCE));
            }
            return forgotten
                    || same.partition().isGlobal()
                    || same.partition().key().equals(target.partition().key());
        });
    }

    private void flush() throws IOException {
        for (Map.Entry<Target, List<Entry>> group : batch.entrySet()) {
            Target target = group.getKey();
            store.workspaces().createIfMissing(target.partition(), target.name());
            // The retriever is not told: indexing all of it at the end is far cheaper.
            store.append(target.partition(), target.layer(), group.getValue());
        }
        batch.clear();
        waiting = 0;
        call.progress(imported + skipped, 0, "Imported " + imported + ", skipped " + skipped);
        if (call.isCancelled()) {
            throw new InterruptedIOException("The import was cancelled; run it again to take the rest");
        }
    }
}
