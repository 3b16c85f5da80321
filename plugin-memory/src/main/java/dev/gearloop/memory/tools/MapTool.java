package dev.gearloop.memory.tools;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.status.Overview;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code memory_map}. */
public final class MapTool {

    private final Handlers handlers;
    private final Overview overview;

    public MapTool(Handlers handlers, Overview overview) {
        this.handlers = handlers;
        this.overview = overview;
    }

    enum Part {
        @JsonProperty("store")
        STORE,
        @JsonProperty("session")
        SESSION,
        @JsonProperty("all")
        ALL
    }

    record Input(@JsonProperty(defaultValue = "all") Part view) {}

    record Injection(String key, int characters, Instant at, String text) {}

    record SessionMap(List<Injection> injected, int written, List<EntryView> newestWritten) {
        String summary() {
            return "This session was given "
                    + injected.stream().mapToInt(Injection::characters).sum() + " characters in "
                    + Texts.count(injected.size(), "injection", "injections") + ", and wrote "
                    + Texts.count(written, "entry", "entries") + ".";
        }
    }

    record Output(
            Overview.@Nullable StoreMap store, @Nullable SessionMap session) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_map", Input.class, Output.class)
                .description(
                        "Shows what memory holds (store), and what this conversation was given and wrote (session). Use it when the user asks what you know or remember.")
                .readOnly()
                .closedWorld()
                .handler(handlers.reading(this::map))
                .render((input, output) -> MapViews.text(output))
                .presentationMeta((input, output) -> MapViews.card(output, handlers.zone()))
                .build();
    }

    private Output map(Input input, Caller caller) throws IOException {
        return new Output(
                input.view() == Part.SESSION ? null : overview.store(caller.access()),
                input.view() == Part.STORE ? null : session(caller));
    }

    private SessionMap session(Caller caller) throws IOException {
        List<Injection> injected = caller.call().session().deliveredContext().stream()
                .map(item -> new Injection(item.key(), item.text().length(), item.at(), item.text()))
                .toList();
        Overview.Written written = overview.writtenBy(caller.access(), caller.sessionId());
        return new SessionMap(injected, written.count(), EntryView.of(written.newest(), handlers.zone()));
    }
}
