package dev.gearloop.memory.tools;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.remember.Remember;
import dev.gearloop.memory.workspace.WriteScope;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code memory_remember}. */
public final class RememberTool {

    private final Handlers handlers;
    private final Remember remember;

    public RememberTool(Handlers handlers, Remember remember) {
        this.handlers = handlers;
        this.remember = remember;
    }

    record Input(
            @JsonPropertyDescription("One statement that stands on its own")
            String text,

            @JsonPropertyDescription(
                    "semantic (default): facts, preferences, decisions. procedural: how things are done")
            @Nullable
            Layer layer,

            @JsonPropertyDescription("workspace (default), or global if it holds in every project") @Nullable
            WriteScope scope,

            @JsonPropertyDescription("Show it at the start of every session") @Nullable
            Boolean pinned,

            @JsonPropertyDescription("The id of the entry that this corrects") @Nullable
            String supersedes) {}

    record Output(String id, String status, Layer layer, WriteScope scope, int redacted, List<EntryView> similar) {
        String summary() {
            return (status.equals("stored") ? "Remembered as " : "Already remembered as ") + id + " (" + layer.label()
                    + ", " + scope.name().toLowerCase(Locale.ROOT) + ")."
                    + (redacted == 0 ? "" : " " + Texts.count(redacted, "secret was", "secrets were") + " redacted.");
        }
    }

    public Tool<?, ?> tool() {
        return Tool.builder("memory_remember", Input.class, Output.class)
                .description(
                        "Stores a lasting fact, preference, decision or procedure for later sessions. Use it when the user states or corrects one, or asks you to remember.")
                .everyday()
                .idempotent()
                .nonDestructive()
                .closedWorld()
                .handler(handlers.writing(this::remember))
                .render((input, output) -> output.summary()
                        + EntryView.lines(
                                "\nSimilar entries; if this replaces one, call again with supersedes set to its id:\n",
                                output.similar()))
                .presentationMeta(RememberTool::card)
                .build();
    }

    private static Card card(Input input, Output output) {
        String as = (output.layer() == Layer.SEMANTIC
                        ? "a fact"
                        : output.layer() == Layer.PROCEDURAL ? "a procedure" : "a note")
                + (output.scope() == WriteScope.GLOBAL ? ", everywhere." : ", in its workspace.");
        boolean corrects = input.supersedes() != null && !input.supersedes().isBlank();
        String done = corrects
                ? "Corrected."
                : (output.status().equals("stored") ? "Remembered as " : "Already remembered as ") + as;
        Card said = Card.titled("Memory")
                .text(done
                        + (output.redacted() == 0
                                ? ""
                                : " " + Texts.count(output.redacted(), "secret was", "secrets were") + " redacted."));
        Card card = corrects ? said : said.action(EntryView.link(output.id()));
        return output.similar().isEmpty()
                ? card
                : card.heading("Memory also holds").list(EntryView.items(output.similar()));
    }

    private Output remember(Input input, Caller caller) throws IOException {
        Remember.Request request =
                new Remember.Request(input.text(), input.layer(), input.scope(), input.pinned(), input.supersedes());
        Remember.Outcome outcome = remember.remember(caller.access(), caller.sessionId(), request);
        return new Output(
                outcome.id(),
                outcome.isNew() ? "stored" : "duplicate",
                outcome.layer(),
                outcome.partition().isGlobal() ? WriteScope.GLOBAL : WriteScope.WORKSPACE,
                outcome.redacted(),
                EntryView.of(outcome.similar(), handlers.zone()));
    }
}
