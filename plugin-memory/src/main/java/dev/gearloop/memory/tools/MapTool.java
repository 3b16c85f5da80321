package dev.gearloop.memory.tools;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Session;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.search.Archive;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.status.QueueSummary;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** {@code memory_map}, which is also the Memory panel. */
public record MapTool(Memory memory, Handlers handlers) {
    private static final int MAX_LISTED = 10;

    enum Part {
        @JsonProperty("store")
        STORE,
        @JsonProperty("session")
        SESSION,
        @JsonProperty("all")
        ALL
    }

    record Input(@JsonProperty(defaultValue = "all") Part view) {}

    record StoreMap(
            Map<String, Integer> layers,
            int lastDay,
            int lastWeek,
            @Nullable Instant newest,
            int archived,
            List<String> forgotten,
            List<WorkspaceView> workspaces,
            QueueSummary queue,
            String sync,
            List<String> problems) {}

    record Injection(String key, int characters, Instant at, String text) {}

    record SessionMap(List<Injection> injected, int written, List<EntryView> newestWritten) {
        String summary() {
            return "This session was given "
                    + injected.stream().mapToInt(Injection::characters).sum() + " characters in "
                    + Texts.count(injected.size(), "injection", "injections") + ", and wrote "
                    + Texts.count(written, "entry", "entries") + ".";
        }
    }

    record Output(@Nullable StoreMap store, @Nullable SessionMap session) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_map", Input.class, Output.class)
                .description(
                        "Shows what memory holds (store), and what this conversation was given and wrote (session). Use it when the user asks what you know or remember.")
                .readOnly()
                .handler(handlers.reading((input, call) -> {
                    Access access = memory.workspaces().of(call.session());
                    return new Output(
                            input.view() == Part.SESSION ? null : store(access),
                            input.view() == Part.STORE ? null : session(access, call.session()));
                }))
                .render((input, output) -> MapViews.text(output))
                .presentationMeta((input, output) -> MapViews.card(output))
                .build();
    }

    private StoreMap store(Access access) throws IOException {
        Query reach = access.filter(Scope.ALL);
        Query archived = new Archive(memory).archived();
        StatusTool.Output status = StatusTool.status(memory, access);
        List<WorkspaceView> workspaces = WorkspaceView.all(memory, access);
        return memory.index().read(view -> {
            Query current = view.current(reach);
            Map<String, Integer> layers = new LinkedHashMap<>();
            for (Layer layer : Layer.values()) {
                layers.put(layer.label(), view.count(Fields.all(current, Fields.Tag.LAYER.is(layer.name()))));
            }
            Instant newest = view.highest(current, Fields.AT, 1).stream()
                    .map(stored -> stored.entry().at())
                    .findFirst()
                    .orElse(null);
            List<String> forgotten = view.all(Fields.all(reach, Fields.Mark.FORGOTTEN.query())).stream()
                    .sorted(Comparator.<StoredEntry, String>comparing(stored ->
                                    stored.entry().get(Entry.FORGOTTEN).orElse(""))
                            .reversed())
                    .map(StoredEntry::id)
                    .distinct()
                    .limit(MAX_LISTED)
                    .toList();
            return new StoreMap(
                    layers,
                    view.count(Fields.all(current, lastDays(1))),
                    view.count(Fields.all(current, lastDays(7))),
                    newest,
                    view.count(Fields.all(current, archived)),
                    forgotten,
                    workspaces,
                    status.queue(),
                    status.sync(),
                    status.problems());
        });
    }

    private SessionMap session(Access access, Session session) throws IOException {
        List<Injection> injected = session.deliveredContext().stream()
                .map(item -> new Injection(item.key(), item.text().length(), item.at(), item.text()))
                .toList();
        Query own = Fields.all(access.filter(null), Fields.Tag.SESSION.is(Memory.sessionTag(session.id())));
        return memory.index()
                .read(view -> new SessionMap(
                        injected,
                        view.count(view.current(own)),
                        EntryView.of(view.highest(view.current(own), Fields.AT, MAX_LISTED))));
    }

    private Query lastDays(int days) {
        return Fields.between(memory.now().minus(Duration.ofDays(days)), memory.now());
    }
}
