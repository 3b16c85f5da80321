package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.remember.EntryEditor;
import dev.gearloop.memory.search.EntryHistory;
import dev.gearloop.memory.search.EntryLookup;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tools for one entry: {@code memory_get}, {@code memory_forget} and {@code memory_pin}. */
public final class EntryTools {

    private final Handlers handlers;
    private final EntryLookup lookup;
    private final EntryEditor editor;

    public EntryTools(Handlers handlers, EntryLookup lookup, EntryEditor editor) {
        this.handlers = handlers;
        this.lookup = lookup;
        this.editor = editor;
    }

    record Get(String id) {}

    record Detail(
            EntryView entry,
            String status,
            String origin,
            String file,
            List<EntryView> history,
            List<EntryView> sources,
            List<EntryView> neighbours) {}

    record Forget(
            String id,

            @JsonPropertyDescription("Bring a forgotten entry back") @Nullable
            Boolean undo) {}

    record Forgotten(String id, String status, List<String> related) {
        String summary() {
            return switch (status) {
                case "forgotten" ->
                    "Forgot " + id
                            + ". It is hidden everywhere, and undo brings it back; its file and git history still hold it, until a person calls memory_erase."
                            + (related.isEmpty()
                                    ? ""
                                    : " Entries that say much the same remain: " + String.join(", ", related) + ".");
                default -> id + " is no longer forgotten.";
            };
        }

        Card card() {
            if (!status.equals("forgotten")) {
                return Card.titled("Memory").text("It is remembered again.");
            }
            String others = related.isEmpty()
                    ? ""
                    : " Memory still has " + Texts.count(related.size(), "entry that says", "entries that say")
                            + " much the same.";
            return Card.titled("Memory")
                    .text("Forgotten. It is hidden, but stays on disk until you erase it." + others)
                    .action(undo(id));
        }
    }

    record Pin(String id, boolean pinned) {}

    public Tool<?, ?> get() {
        return Tool.builder("memory_get", Get.class, Detail.class)
                .description(
                        "Shows one entry whole, with its other versions and the conversation around it. Use it when a hit needs context.")
                .everyday()
                .readOnly()
                .closedWorld()
                .handler(handlers.reading(this::detail))
                .render((input, detail) -> detail.entry().line() + "\nIt is " + detail.status() + "; origin: "
                        + detail.origin() + "." + EntryView.lines("\nOther versions:\n", detail.history())
                        + EntryView.lines("\nLearnt from:\n", detail.sources())
                        + EntryView.lines("\nSaid around it:\n", detail.neighbours()))
                .presentationMeta((input, detail) -> card(detail))
                .build();
    }

    public Tool<?, ?> forget() {
        return Tool.builder("memory_forget", Forget.class, Forgotten.class)
                .description(
                        "Hides an entry everywhere. Use it when the user asks you to forget; to correct one, use memory_remember with supersedes.")
                .everyday()
                .destructive()
                .idempotent()
                .closedWorld()
                .handler(handlers.writing(this::forgetOrRestore))
                .render((input, output) -> output.summary())
                .presentationMeta((input, output) -> output.card())
                .build();
    }

    public Tool<?, ?> pin() {
        return Tool.builder("memory_pin", Pin.class, Pin.class)
                .description("Pins an entry, so that every session starts with it, or unpins it.")
                .uiOnly()
                .idempotent()
                .nonDestructive()
                .closedWorld()
                .handler(handlers.writing((pin, caller) -> {
                    editor.setPinned(caller.access(), pin.id(), pin.pinned());
                    return pin;
                }))
                .render((input, pin) -> (pin.pinned() ? "Pinned " : "Unpinned ") + pin.id() + ".")
                .presentationMeta((input, pin) ->
                        Card.titled("Memory").text(pin.pinned() ? "Pinned. Sessions now start with it." : "Unpinned."))
                .build();
    }

    private Detail detail(Get input, Caller caller) throws IOException {
        EntryHistory found = lookup.history(caller.access(), input.id());
        StoredEntry stored = found.stored();
        String origin = stored.entry().get(Entry.ORIGIN).orElse(Origin.HAND.label());
        if (stored.entry().has(Entry.FORGOTTEN)) {
            return new Detail(
                    EntryView.of(stored, "(forgotten)", handlers.zone()),
                    "forgotten",
                    origin,
                    stored.location().path(),
                    List.of(),
                    List.of(),
                    List.of());
        }
        return new Detail(
                EntryView.of(stored, handlers.zone()),
                found.superseded() ? "superseded" : "current",
                origin,
                stored.location().path(),
                EntryView.of(found.history(), handlers.zone()),
                EntryView.of(found.sources(), handlers.zone()),
                EntryView.of(found.neighbours(), handlers.zone()));
    }

    private Forgotten forgetOrRestore(Forget input, Caller caller) throws IOException {
        if (requireNonNullElse(input.undo(), false)) {
            return new Forgotten(editor.restore(caller.access(), input.id()), "restored", List.of());
        }
        EntryEditor.Forgotten forgotten = editor.forget(caller.access(), input.id());
        return new Forgotten(
                forgotten.id(),
                "forgotten",
                forgotten.related().stream().map(StoredEntry::id).toList());
    }

    private static Card card(Detail detail) {
        EntryView entry = detail.entry();
        Card card = Card.titled("Entry " + entry.id())
                .text(entry.text())
                .figure("Status", detail.status())
                .figure("Kind", entry.kind())
                .figure("Written", entry.at().truncatedTo(ChronoUnit.SECONDS))
                .figure("Origin", detail.origin());
        card = EntryView.table(card, "Other version", detail.history());
        card = EntryView.table(card, "Learnt from", detail.sources());
        card = EntryView.table(card, "Said around it", detail.neighbours());
        for (Card.Action action : detail.status().equals("forgotten") ? List.of(undo(entry.id())) : entry.actions()) {
            card = card.action(action);
        }
        return card;
    }

    static Card.Action undo(String id) {
        return Card.Action.of("Undo", "memory_forget").with("id", id).with("undo", true);
    }
}
