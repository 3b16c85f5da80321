package dev.gearloop.connect.hook;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Turn;
import dev.gearloop.support.Redaction;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A turn that has begun. Its texts are redacted, and are empty if they must not be kept. Release 0.1.0 recorded only the
 * first three fields.
 *
 * @param at the prompt's time, in milliseconds since 1970
 * @param replies set once the turn is ending
 * @param provenance of the strictest place that the turn has touched
 * @param mainSession the id of the session that it is part of, which for a subagent is not its own
 */
record PendingTurn(
        @JsonProperty(required = true) String turn,
        @JsonProperty(required = true) long at,
        @JsonProperty(required = true) String prompt,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> replies,
        @Nullable Provenance provenance,
        @Nullable String mainSession,
        Turn.@Nullable Origin origin,
        @Nullable String promptId) {
    private static final int MAX_TEXT = 100_000;
    private static final int MAX_REPLIES = 20;

    static PendingTurn begin(HookEvent event, String prompt, Provenance provenance, Turn.Origin origin) {
        return new PendingTurn(
                UUID.randomUUID().toString(),
                System.currentTimeMillis(),
                keepable(prompt, provenance),
                List.of(),
                provenance,
                event.mainSession(),
                origin,
                event.text("prompt_id"));
    }

    /** Returns the turn with its replies, and with the stricter of its own place and another. */
    PendingTurn end(
            List<String> said,
            Optional<Turn.Origin> knownOrigin,
            Provenance here,
            UnaryOperator<Provenance> applyRules) {
        Provenance began = provenance == null ? here : applyRules.apply(provenance);
        Provenance strictest = here.retention().compareTo(began.retention()) > 0 ? here : began;
        // Those of an ending that was cut short stay, so that the turn is the same the second time.
        List<String> all = replies.isEmpty() ? said : replies;
        List<String> kept = all.stream()
                .skip(Math.max(0, all.size() - MAX_REPLIES))
                .map(reply -> keepable(reply, strictest))
                .toList();
        return new PendingTurn(
                turn,
                at,
                keepable(prompt, strictest),
                kept,
                strictest,
                mainSession,
                knownOrigin.orElse(origin),
                promptId);
    }

    /** Returns the turn without its text, and marked so that its replies are not kept either. */
    PendingTurn discarded() {
        Provenance nowhere =
                requireNonNullElse(provenance, Provenance.of(Path.of(""))).restrictedTo(Retention.NONE);
        return new PendingTurn(turn, at, "", List.of(), nowhere, mainSession, origin, promptId);
    }

    boolean hasPrompt(String text) {
        return provenance != null && prompt.equals(keepable(text, provenance));
    }

    Turn.Origin knownOrigin() {
        return requireNonNullElse(origin, Prompts.originOf(prompt, ""));
    }

    Turn toTurn() {
        Turn.Speaker speaker = knownOrigin() == Turn.Origin.SCHEDULE ? Turn.Speaker.SCHEDULER : Turn.Speaker.USER;
        Stream<Turn.Message> messages = Stream.concat(
                Stream.of(new Turn.Message(speaker, prompt, Instant.ofEpochMilli(at))),
                replies.stream().map(reply -> new Turn.Message(Turn.Speaker.ASSISTANT, reply, Instant.now())));
        return new Turn(
                turn, messages.filter(message -> !message.text().isBlank()).toList());
    }

    private static String keepable(String text, Provenance provenance) {
        return provenance.retention() == Retention.NONE
                ? ""
                : Redaction.ofEnds(text, MAX_TEXT).text();
    }
}
