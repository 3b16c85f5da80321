package dev.gearloop.host.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.DeliveredItem;
import dev.gearloop.host.HostException;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What was added to one conversation since it was last compacted. */
final class ContextRecord {

    private static final String ERASED = "(erased)";

    record Line(String plugin, DeliveredItem item, @Nullable JsonNode data) {}

    record Saved(List<Line> delivered) {}

    private final @Nullable Path file;
    private final Consumer<String> problems;
    private final List<Line> lines = new ArrayList<>();
    private boolean wasShared;

    ContextRecord(@Nullable Path file, Consumer<String> problems) {
        this.file = file;
        this.problems = problems;
        if (file != null && Files.exists(file)) {
            try {
                lines.addAll(
                        requireNonNullElse(VersionedJson.read(file, Saved.class).delivered(), List.of()));
            } catch (IOException e) {
                throw new HostException(String.valueOf(e.getMessage()), e);
            } catch (JacksonException e) {
                problems.accept("Cannot read " + file + ", so context may be added twice: " + Json.explain(e));
            }
        }
    }

    synchronized List<DeliveredItem> deliveredBy(String plugin) {
        return lines.stream()
                .filter(line -> line.plugin().equals(plugin))
                .map(Line::item)
                .toList();
    }

    synchronized List<JsonNode> dataOf(String plugin) {
        return lines.stream()
                .filter(line -> line.plugin().equals(plugin))
                .flatMap(line -> Stream.ofNullable(line.data()))
                .map(JsonNode::deepCopy)
                .toList();
    }

    synchronized boolean isRepeat(String plugin, ContextItem item) {
        for (int index = lines.size() - 1; index >= 0; index--) {
            Line line = lines.get(index);
            if (line.plugin().equals(plugin) && line.item().key().equals(item.key())) {
                return line.item().text().equals(item.text());
            }
        }
        return false;
    }

    synchronized void add(String plugin, ContextItem item, Optional<JsonNode> data, Instant at) {
        lines.add(new Line(plugin, new DeliveredItem(item.key(), item.text(), at), data.orElse(null)));
    }

    synchronized void clear() {
        lines.clear();
        save();
    }

    /** Forgets what has left the history, so that it may be added again. */
    synchronized void retain(Predicate<String> stillInHistory) {
        if (lines.removeIf(line -> !stillInHistory.test(line.item().text()))) {
            save();
        }
    }

    synchronized void save() {
        try {
            write();
        } catch (IOException e) {
            problems.accept("Cannot write " + file + ", so context may be added twice: " + e.getMessage());
        }
    }

    Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** Blanks some of a plugin's items in this object alone, and returns whether there were any. */
    synchronized boolean blank(String plugin, Predicate<DeliveredItem> items) {
        List<Line> before = List.copyOf(lines);
        lines.replaceAll(line -> line.plugin().equals(plugin) && items.test(line.item())
                ? new Line(
                        plugin,
                        new DeliveredItem(line.item().key(), ERASED, line.item().at()),
                        line.data())
                : line);
        return !lines.equals(before);
    }

    synchronized String toJson() {
        return new String(VersionedJson.encode(new Saved(lines)), UTF_8);
    }

    /** Takes what another replica has recorded in place of its own lines. */
    synchronized void replaceWith(String json) throws IOException {
        Saved saved = VersionedJson.decode(Path.of("A session's context"), json.getBytes(UTF_8), Saved.class);
        lines.clear();
        lines.addAll(saved.delivered());
    }

    /** Takes note of whether the database has this record. If it had and has not now, it was erased there. */
    synchronized void setShared(boolean now) {
        if (wasShared && !now) {
            clear();
        }
        wasShared = now;
    }

    synchronized void write() throws IOException {
        if (file != null) {
            DurableFiles.replace(file, VersionedJson.encode(new Saved(lines)));
        }
    }
}
