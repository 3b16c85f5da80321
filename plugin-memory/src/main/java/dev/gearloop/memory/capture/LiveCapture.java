package dev.gearloop.memory.capture;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.Turn;
import dev.gearloop.api.TurnEnd;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.IoSupplier;
import dev.gearloop.support.VersionedJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * Captures each turn as it ends, if the settings allow. The turn first goes to a file of its own, which needs neither the
 * store's lock nor the index. If capturing it then fails, a tick does it later.
 */
public final class LiveCapture {
    record Waiting(String sessionId, Provenance provenance, Turn turn) {}

    private final Path dataFolder;
    private final Workspaces workspaces;
    private final Capture capture;
    private final Backfill backfill;
    private final MemorySettings settings;

    public LiveCapture(
            Path dataFolder, Workspaces workspaces, Capture capture, Backfill backfill, MemorySettings settings) {
        this.dataFolder = dataFolder;
        this.workspaces = workspaces;
        this.capture = capture;
        this.backfill = backfill;
        this.settings = settings;
    }

    /** Keeps a turn on this disk, and returns the work that stores it. That work returns whether it wrote anything. */
    public Optional<IoSupplier<Boolean>> hold(TurnEnd end) throws IOException {
        // Even with capture off: the backfill must never pick up a turn that was left out on purpose.
        backfill.markStart();
        if (!settings.capture()) {
            return Optional.empty();
        }
        Provenance provenance = end.session().provenance();
        if (!Capture.isWanted(provenance, end.origin())) {
            return Optional.empty();
        }
        Waiting waiting = new Waiting(end.session().id(), provenance, Capture.redacted(end.turn()));
        Path file =
                folder().resolve(Ids.derived(waiting.sessionId(), waiting.turn().id()) + ".json");
        DurableFiles.replace(file, VersionedJson.encode(waiting));
        return Optional.of(() -> {
            Access access = workspaces.of(end.session());
            boolean written = !access.off() && capture.store(access, waiting.sessionId(), waiting.turn());
            Files.deleteIfExists(file);
            return written;
        });
    }

    public boolean hasWaitingTurns() throws IOException {
        return !files().isEmpty();
    }

    /** Captures the turns that are still waiting, as far as the rules allow now. One that fails does not stop the others. */
    public Map<String, Integer> catchUp() throws IOException {
        int turns = 0;
        List<String> failures = new ArrayList<>();
        for (Path file : files()) {
            try {
                Waiting waiting = VersionedJson.read(file, Waiting.class);
                Access access = workspaces.ofEarlier(waiting.provenance());
                if (!access.off() && capture.store(access, waiting.sessionId(), waiting.turn())) {
                    turns++;
                }
                if (!access.off() || access.isOffByRule()) {
                    Files.deleteIfExists(file);
                }
            } catch (FileNotFoundException captured) {
                // Its own process has just finished with it.
            } catch (JacksonException e) {
                failures.add(file + " is damaged; delete it");
            } catch (IOException | ToolException e) {
                failures.add(Failures.explain(e));
            }
        }
        if (!failures.isEmpty()) {
            throw new IOException(failures.get(0));
        }
        return Map.of("turns", turns);
    }

    private List<Path> files() throws IOException {
        if (!Files.isDirectory(folder())) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder())) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }

    private Path folder() {
        return dataFolder.resolve("waiting-turns");
    }
}
