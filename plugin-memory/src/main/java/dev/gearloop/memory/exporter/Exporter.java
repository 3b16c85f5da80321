package dev.gearloop.memory.exporter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Writes entries as JSON Lines that import back whole. What is forgotten is left out, with the versions that it replaced. */
public record Exporter(Memory memory, Access access) {
    public static final String VERSION_FIELD = "gearloop";
    public static final int VERSION = 1;

    record Line(
            int gearloop,
            String id,
            Instant at,
            Layer layer,
            String workspace,
            String workspaceName,
            boolean local,
            String text,
            Map<String, String> attributes) {}

    /** What was written, and what was left out that the caller might expect. */
    public record Report(String path, int exported, List<String> problems) {}

    public Report to(Path file, Scope scope) throws IOException {
        access.requireWriter();
        access.requireUnconfined();
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new ToolException("exists", file + " exists; name a new file");
        }
        List<EntryLocation> paths = memory.index().read(LuceneSearcher::files);
        List<String> problems = new ArrayList<>(memory.index().read(view -> view.problems(access::reaches)));
        if (scope == Scope.ALL && paths.stream().anyMatch(path -> !access.reaches(path.partition()))) {
            problems.add("Other local workspaces are left out; export each from its own folder");
        }
        Set<String> leftOut = memory.index().read(Exporter::forgotten);
        AtomicInteger count = new AtomicInteger();
        DurableFiles.create(file, out -> {
            for (EntryLocation path :
                    paths.stream().filter(path -> isIn(scope, path.partition())).toList()) {
                String name = memory.descriptors().name(path.partition());
                List<String> lines = memory.store().read(path.path()).entries().stream()
                        .filter(entry -> leftOut.add(entry.id()))
                        .map(entry -> new Line(
                                VERSION,
                                entry.id(),
                                entry.at(),
                                path.layer(),
                                path.partition().key(),
                                name,
                                path.partition().local(),
                                entry.text(),
                                new TreeMap<>(entry.attributes())))
                        .map(line -> new String(Json.MAPPER.writeValueAsBytes(line), UTF_8) + "\n")
                        .toList();
                out.write(String.join("", lines).getBytes(UTF_8));
                count.addAndGet(lines.size());
            }
        });
        return new Report(file.toString(), count.get(), problems);
    }

    private boolean isIn(Scope scope, Partition partition) {
        return switch (scope) {
            case ALL -> access.reaches(partition);
            case GLOBAL -> partition.isGlobal();
            case WORKSPACE -> access.keys().contains(partition.key());
        };
    }

    private static Set<String> forgotten(LuceneSearcher view) throws IOException {
        Set<String> ids = new HashSet<>();
        for (Deque<StoredEntry> open = new ArrayDeque<>(view.all(Fields.Mark.FORGOTTEN.query())); !open.isEmpty(); ) {
            StoredEntry stored = open.pop();
            for (String earlier : ids.add(stored.id()) ? stored.entry().ids(Entry.SUPERSEDES) : List.<String>of()) {
                open.addAll(view.byId(earlier));
            }
        }
        return ids;
    }
}
