package dev.gearloop.memory.importer;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.MessageSplitter;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.importer.format.ImportItem;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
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

/** One import. Ids derive from the source, so what is already there, forgotten or not, is skipped. */
public final class ImportRun implements SourceReader.Sink {
    private static final int BATCH = 2_000;
    private static final int MAX_PROBLEMS_LISTED = 20;
    private static final int MAX_ATTRIBUTE = 500;

    /** Counts are of messages and notes, however many pieces each became. */
    public record Report(int imported, int skipped, int redacted, int failed, List<String> problems) {}

    private record Target(Partition partition, String name, Layer layer) {}

    private final Memory memory;
    private final Access access;
    private final boolean global;
    private final ToolCall call;
    private final Map<Path, Access> folders = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private final Map<Target, List<Entry>> batch = new LinkedHashMap<>();
    private final List<String> problems = new ArrayList<>();
    private int waiting;
    private int imported;
    private int skipped;
    private int redacted;
    private int failed;

    public ImportRun(Memory memory, Access access, boolean global, ToolCall call) {
        access.requireUnconfined();
        access.partitionToWrite(global);
        this.memory = memory;
        this.access = access;
        this.global = global;
        this.call = call;
    }

    public Report from(Path path, Format format) throws IOException {
        if (path.startsWith(memory.store().root()) || memory.store().root().startsWith(path)) {
            throw new ToolException(
                    "invalid_input", path + " holds the memory store, or is part of it; name the files to import");
        }
        try (PathLock ignored =
                memory.context().lock(memory.context().dataFolder().resolve("import"))) {
            memory.index().read(LuceneSearcher::size);
            new SourceReader(format, this).read(path);
            flush();
            call.progress(imported + skipped, 0, "Indexing " + imported + " entries");
            memory.index().fold();
        }
        if (imported + skipped == 0 && failed > 0) {
            throw new ToolException(
                    "invalid_input",
                    "Nothing could be imported: "
                            + String.join("; ", problems.subList(0, Math.min(3, problems.size()))));
        }
        return new Report(imported, skipped, redacted, failed, problems);
    }

    @Override
    public void accept(ImportItem item, Path folder) throws IOException {
        Access owner = owner(item, folder);
        Redaction clean = Redaction.of(item.entry().text());
        if (owner.off() || clean.leavesNothing()) {
            skipped++;
            return;
        }
        Target target = target(item, owner);
        List<Entry> pieces = pieces(item, target, clean.text());
        List<Entry> fresh = memory
                .index()
                .readAsBefore(view -> {
                    List<Entry> unknown = new ArrayList<>();
                    for (Entry piece : pieces) {
                        if (!view.has(Fields.Tag.ID, piece.id())
                                && (item.exported() != null || !isKnown(view, piece, target))) {
                            unknown.add(piece);
                        }
                    }
                    return unknown;
                })
                .stream()
                .filter(piece -> seen.add(piece.id()))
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
        return memory.settings().workspaceRules().isEmpty()
                || project.equals(call.session().workingDirectory().toString().replaceAll("[^A-Za-z0-9]", "-"));
    }

    /** A file that lies in a local or off workspace falls under that rule, wherever the import is called from. */
    private Access owner(ImportItem item, Path sourceFolder) throws IOException {
        Path folder = requireNonNullElse(item.folder(), sourceFolder);
        Access there = folders.get(folder);
        if (there == null) {
            there = memory.workspaces().of(folder);
            folders.put(folder, there);
        }
        return item.folder() != null || there.off() || there.workspace().local() ? there : access;
    }

    private Target target(ImportItem item, Access owner) throws IOException {
        ImportItem.Exported was = item.exported();
        if (was == null) {
            return new Target(
                    global && owner.mayWriteGlobal() ? Partition.GLOBAL : owner.workspace(),
                    owner.name(),
                    item.layer());
        }
        Partition local = new Partition(was.partition().key(), true);
        return new Target(
                memory.descriptors().exists(local) ? local : was.partition(), was.workspaceName(), item.layer());
    }

    private static List<Entry> pieces(ImportItem item, Target target, String text) {
        Entry entry = item.entry();
        for (Map.Entry<String, String> attribute : item.entry().attributes().entrySet()) {
            entry = entry.with(
                    attribute.getKey(),
                    Redaction.of(
                                    item.exported() == null
                                            ? Texts.shorten(attribute.getValue(), MAX_ATTRIBUTE)
                                            : attribute.getValue())
                            .text());
        }
        if (item.exported() != null) {
            return List.of(entry.saying(entry.id(), text));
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
            pieces.add(entry.saying(id, piece));
        }
        return pieces;
    }

    /** Returns whether the place has a fact of that text, or the same was forgotten in any place. */
    private static boolean isKnown(LuceneSearcher view, Entry entry, Target target) throws IOException {
        String fingerprint = Ids.fingerprint(entry.text());
        return view.has(Fields.Tag.FINGERPRINT, fingerprint)
                && view.all(Fields.Tag.FINGERPRINT.is(fingerprint)).stream().anyMatch(same -> {
                    boolean forgotten = same.entry().has(Entry.FORGOTTEN);
                    return target.layer().isCurated()
                            ? forgotten
                                    || same.partition().isGlobal()
                                    || same.partition()
                                            .key()
                                            .equals(target.partition().key())
                            : forgotten && same.entry().get(Entry.SOURCE).equals(entry.get(Entry.SOURCE));
                });
    }

    private void flush() throws IOException {
        for (Map.Entry<Target, List<Entry>> group : batch.entrySet()) {
            Target target = group.getKey();
            memory.descriptors().ensure(target.partition(), target.name());
            memory.store().append(target.partition(), target.layer(), group.getValue());
        }
        batch.clear();
        waiting = 0;
        call.progress(imported + skipped, 0, "Imported " + imported + ", skipped " + skipped);
        if (call.isCancelled()) {
            throw new InterruptedIOException("The import was cancelled; run it again to take the rest");
        }
    }
}
